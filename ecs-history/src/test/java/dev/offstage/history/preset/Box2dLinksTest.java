package dev.offstage.history.preset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.Joint;
import com.badlogic.gdx.physics.box2d.JointDef;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.joints.DistanceJointDef;
import com.badlogic.gdx.physics.box2d.joints.FrictionJointDef;
import com.badlogic.gdx.physics.box2d.joints.GearJointDef;
import com.badlogic.gdx.physics.box2d.joints.MotorJointDef;
import com.badlogic.gdx.physics.box2d.joints.MouseJointDef;
import com.badlogic.gdx.physics.box2d.joints.PrismaticJointDef;
import com.badlogic.gdx.physics.box2d.joints.PulleyJointDef;
import com.badlogic.gdx.physics.box2d.joints.RevoluteJoint;
import com.badlogic.gdx.physics.box2d.joints.RevoluteJointDef;
import com.badlogic.gdx.physics.box2d.joints.RopeJointDef;
import com.badlogic.gdx.physics.box2d.joints.WeldJointDef;
import com.badlogic.gdx.physics.box2d.joints.WheelJointDef;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Joints, forces and thin shapes, in a game that says nothing about Box2D. */
public class Box2dLinksTest {
    public static class Part extends Component {
        Body body;
        Joint joint;
        Fixture fixture;
    }

    static final class Physics extends BaseSystem {
        final com.badlogic.gdx.physics.box2d.World space =
                new com.badlogic.gdx.physics.box2d.World(new Vector2(0, -10), false);
        Body loose;

        @Override
        protected void processSystem() {
            space.step(1 / 60f, 6, 2);
        }

        @Override
        protected void dispose() {
            space.dispose();
        }
    }

    private final World world = newWorld();
    private final World other = newWorld();
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final com.badlogic.gdx.physics.box2d.World space = world.getSystem(Physics.class).space;
    private final Saves saves = Saves.builder("links").build();

    private static World newWorld() {
        GdxNativesLoader.load();
        Box2D.init();
        return new World(new WorldConfigurationBuilder()
                .with(new Physics())
                .with(new History())
                .build());
    }

    @AfterEach
    void dispose() {
        world.dispose();
        other.dispose();
    }

    private Body body(float x) {
        BodyDef definition = new BodyDef();
        definition.type = BodyDef.BodyType.DynamicBody;
        definition.position.set(x, 0);
        return space.createBody(definition);
    }

    private Part part(float x, PolygonShape shape) {
        Part part = world.getMapper(Part.class).create(world.create());
        part.body = body(x);
        part.fixture = part.body.createFixture(shape, 1);
        part.fixture.setSensor(true);
        shape.dispose();
        return part;
    }

    private Part part(float x) {
        PolygonShape box = new PolygonShape();
        box.setAsBox(0.5f, 0.5f);
        return part(x, box);
    }

    private static Part partOf(World world, int index) {
        return world.getMapper(Part.class).get(4096 + index);
    }

    private void destroy(int index) {
        space.destroyBody(partOf(world, index).body);
        world.delete(4096 + index);
    }

    /** Where the two parts are after half a second. */
    private static List<Float> future(World world) {
        IntStream.range(0, 30).forEach(i -> world.process());
        return Stream.of(partOf(world, 0).body, partOf(world, 1).body)
                .flatMap(body -> Stream.of(body.getPosition().x, body.getPosition().y, body.getAngle()))
                .toList();
    }

    private JointDef define(JointDef.JointType type, Body a, Body b) {
        Vector2 anchor = new Vector2(1, 1);
        JointDef definition = switch (type) {
            case RevoluteJoint -> revolute(a, b);
            case PrismaticJoint -> set(new PrismaticJointDef(), it -> it.initialize(a, b, anchor, new Vector2(0, 1)));
            case WheelJoint -> set(new WheelJointDef(), it -> it.initialize(a, b, anchor, new Vector2(0, 1)));
            case WeldJoint -> set(new WeldJointDef(), it -> it.initialize(a, b, anchor));
            case DistanceJoint -> set(new DistanceJointDef(), it -> it.initialize(a, b, anchor, new Vector2(3, 0)));
            case RopeJoint -> set(new RopeJointDef(), it -> it.maxLength = 2);
            case FrictionJoint -> set(new FrictionJointDef(), it -> it.maxForce = 3);
            case MotorJoint -> set(new MotorJointDef(), it -> it.angularOffset = 1);
            case MouseJoint -> set(new MouseJointDef(), it -> it.maxForce = 30);
            case PulleyJoint ->
                set(
                        new PulleyJointDef(),
                        it -> it.initialize(a, b, new Vector2(0, 5), new Vector2(3, 5), anchor, new Vector2(3, 1), 2));
            default ->
                set(new GearJointDef(), it -> {
                    Body ground = space.createBody(new BodyDef());
                    it.joint1 = space.createJoint(revolute(ground, a));
                    it.joint2 = space.createJoint(revolute(ground, b));
                    it.ratio = 2;
                });
        };
        definition.bodyA = a;
        definition.bodyB = b;
        return definition;
    }

    private static RevoluteJointDef revolute(Body a, Body b) {
        return set(new RevoluteJointDef(), it -> {
            it.initialize(a, b, b.getPosition());
            it.enableMotor = true;
            it.motorSpeed = 2;
            it.maxMotorTorque = 5;
        });
    }

    private static <T> T set(T definition, Consumer<T> settings) {
        settings.accept(definition);
        return definition;
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "Unknown")
    void aJointComesBackFromARewindAndFromASave(JointDef.JointType type) {
        Part car = part(0);
        car.joint = space.createJoint(define(type, car.body, part(3).body));
        car.body.setLinearVelocity(-4, 1);
        int joints = space.getJointCount();
        timeline.record();
        assertThat(saves.read(saves.capture(world).toBytes()).restore(other).notes())
                .isEmpty();
        List<Float> future = future(world);
        space.destroyJoint(car.joint);
        destroy(0);
        destroy(1);
        world.process();
        timeline.record();

        timeline.seek(0);

        for (World restored : List.of(world, other)) {
            assertThat(restored.getSystem(Physics.class).space.getJointCount()).isEqualTo(joints);
            assertThat(partOf(restored, 0).joint.getType()).isEqualTo(type);
            assertThat(partOf(restored, 0).fixture.getBody()).isSameAs(partOf(restored, 0).body);
            assertThat(future(restored))
                    .zipSatisfy(
                            future,
                            (is, was) -> assertThat(is).isCloseTo(was, org.assertj.core.data.Offset.offset(1e-3f)));
        }
    }

    @Test
    void aJointThatSurvivesGetsItsSettingsBackAndOneFromTheFutureGoes() {
        Part car = part(0);
        Part wheel = part(3);
        RevoluteJoint axle = (RevoluteJoint) space.createJoint(revolute(car.body, wheel.body));
        timeline.record();
        axle.setMotorSpeed(9);
        wheel.joint = space.createJoint(define(JointDef.JointType.WeldJoint, car.body, wheel.body));

        timeline.seek(0);

        assertThat(car.body.getJointList())
                .singleElement()
                .extracting(edge -> edge.joint)
                .isSameAs(axle);
        assertThat(axle.getMotorSpeed()).isEqualTo(2);
        assertThat(wheel.joint).isNull();
    }

    @Test
    void theForceThatWaitedThenIsTheOneThatActs() {
        Body ship = part(0).body;
        part(3);
        ship.applyForce(7, 2, 0, 1, true);
        timeline.record();
        saves.read(saves.capture(world).toBytes()).restore(other);
        List<Float> future = future(world);
        ship.applyForce(-600, 0, 0, 1, true);

        timeline.seek(0);

        assertThat(future.get(0)).isPositive();
        assertThat(future(world)).isEqualTo(future);
        assertThat(future(other)).isEqualTo(future);
    }

    @Test
    void aThinBoxComesBackWithItsVeryCorners() {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            PolygonShape box = new PolygonShape();
            box.setAsBox(
                    0.01f + random.nextInt(5),
                    0.001f + random.nextFloat() / 50,
                    new Vector2(random.nextFloat(), 0),
                    i % 7);
            part(0, box);
        }
        timeline.record();
        long digest = world.getSystem(Simulation.class).digest();
        IntStream.range(0, 100).forEach(this::destroy);
        world.process();

        timeline.seek(0);

        Function<World, List<String>> shapes = it -> it.getSystem(Simulation.class)
                .snapshot()
                .toString()
                .lines()
                .filter(line -> line.contains("outline"))
                .toList();
        saves.read(saves.capture(world).toBytes()).restore(other);
        assertThat(shapes.apply(other)).isNotEmpty().isEqualTo(shapes.apply(world));
        assertThat(world.getSystem(Simulation.class).digest()).isEqualTo(digest);
        Fixture first = partOf(world, 0).fixture;
        assertThat(first.testPoint(first.getBody().getWorldCenter())).isTrue();
        assertThat(first.testPoint(first.getBody().getWorldCenter().add(0, 0.1f)))
                .isFalse();
    }

    @Test
    void aMovingBodyThatNoComponentHoldsIsRefused() {
        Part car = part(0);
        world.getSystem(Physics.class).loose = space.createBody(new BodyDef());
        timeline.record();
        world.getSystem(Physics.class).loose = body(1);
        assertThatThrownBy(timeline::record).hasMessageStartingWith("Physics.loose is a Body that moves");

        world.getSystem(Physics.class).loose = null;
        Joint joint = space.createJoint(revolute(car.body, body(2)));
        assertThatThrownBy(timeline::record).hasMessageContaining("RevoluteJoint");

        space.destroyJoint(joint);
        world.getMapper(Part.class).create(world.create()).body = car.body;
        assertThatThrownBy(timeline::record).hasMessageStartingWith("Part.body holds the same body");
    }
}
