package dev.offstage.history.preset;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.ChainShape;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.EdgeShape;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.Shape;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class Box2dBodiesTest {
    public static class Physical extends Component {
        Body body;
    }

    /** Launches bodies of every shape, changes their fixtures in flight, and destroys them. They never touch. */
    private static final class Range extends BaseSystem {
        private final com.badlogic.gdx.physics.box2d.World space =
                new com.badlogic.gdx.physics.box2d.World(new Vector2(0, -10), false);
        private Simulation simulation;
        private ComponentMapper<Physical> physicals;

        @Override
        protected void processSystem() {
            int tick = (int) simulation.tick();
            int entity = world.create();
            BodyDef definition = new BodyDef();
            definition.type = BodyDef.BodyType.DynamicBody;
            definition.linearDamping = 0.1f * (tick % 3);
            definition.linearVelocity.set(tick, 3);
            definition.angularVelocity = 1;
            Body body = space.createBody(definition);
            body.setUserData(physicals.create(entity));
            physicals.get(entity).body = body;
            attach(body, tick);
            int older = simulation.entity(tick - 3);
            if (older >= 0) {
                Body changed = physicals.get(older).body;
                changed.destroyFixture(changed.getFixtureList().first());
                attach(changed, tick + 1).setFriction(0.5f);
                changed.applyLinearImpulse(1, 0, changed.getPosition().x, changed.getPosition().y, true);
            }
            int oldest = simulation.entity(tick - 6);
            if (oldest >= 0) {
                space.destroyBody(physicals.get(oldest).body);
                world.delete(oldest);
            }
            space.step(1 / 60f, 6, 2);
        }

        private static Fixture attach(Body body, int kind) {
            Shape shape = shape(kind);
            Fixture fixture = body.createFixture(shape, 2);
            fixture.setSensor(true);
            fixture.setUserData("kind " + kind);
            shape.dispose();
            return fixture;
        }

        private static Shape shape(int kind) {
            if (kind % 5 == 0) {
                CircleShape circle = new CircleShape();
                circle.setRadius(0.3f);
                return circle;
            } else if (kind % 5 == 1) {
                PolygonShape box = new PolygonShape();
                box.setAsBox(0.5f, 0.25f);
                return box;
            } else if (kind % 5 == 2) {
                EdgeShape edge = new EdgeShape();
                edge.set(0, 0, 1, 1);
                edge.setVertex3(2, 1);
                edge.setHasVertex3(true);
                return edge;
            }
            ChainShape chain = new ChainShape();
            float[] corners = {0, 0, 1, 0, 1, 1};
            if (kind % 5 == 3) {
                chain.createChain(corners);
            } else {
                chain.createLoop(corners);
            }
            return chain;
        }

        /** Read from Box2D, without the preset. */
        String observe() {
            StringBuilder text = new StringBuilder(space.getBodyCount() + " " + space.getFixtureCount());
            for (long id = simulation.tick(); simulation.entity(id) >= 0; id--) {
                Physical physical = physicals.get(simulation.entity(id));
                Body body = physical.body;
                Fixture fixture = body.getFixtureList().first();
                text.append(List.of(
                                body.getPosition(), body.getAngle(), body.getMass(), body.getUserData() == physical))
                        .append(List.of(
                                fixture.getType(),
                                fixture.getShape().getChildCount(),
                                fixture.getFriction(),
                                fixture.getUserData()));
            }
            return text.toString();
        }

        @Override
        protected void dispose() {
            space.dispose();
        }
    }

    private final World world = newWorld();
    private final World other = newWorld();
    private final List<String> seen = new ArrayList<>();
    private final List<Long> digests = new ArrayList<>();
    private final Saves saves = Saves.builder("presets").build();

    @TempDir
    Path folder;

    private static World newWorld() {
        GdxNativesLoader.load();
        Box2D.init();
        Range range = new Range();
        Core core = Core.builder().state(GdxPreset.bodies(() -> range.space)).build();
        return new World(new WorldConfigurationBuilder()
                .with(range)
                .with(core, new History())
                .build());
    }

    @AfterEach
    void dispose() {
        world.dispose();
        other.dispose();
    }

    private void assertRunsOnAsBefore(World running) {
        Simulation simulation = running.getSystem(Simulation.class);
        for (int tick = (int) simulation.tick(); tick < seen.size(); tick++) {
            assertThat(running.getSystem(Range.class).observe()).isEqualTo(seen.get(tick));
            assertThat(simulation.digest()).isEqualTo(digests.get(tick));
            running.process();
        }
    }

    @Test
    void bodiesComeBackWithTheirFixturesFromARewindAndFromASave() {
        Timeline timeline = world.getSystem(Timeline.class);
        for (int tick = 0; tick < 30; tick++) {
            timeline.record();
            seen.add(world.getSystem(Range.class).observe());
            digests.add(world.getSystem(Simulation.class).digest());
            world.process();
        }
        for (int tick : new int[] {28, 26, 11, 2, 17}) {
            timeline.seek(tick);
            saves.save(world, folder.resolve("a.sav"));
            assertRunsOnAsBefore(world);
            saves.load(other, folder.resolve("a.sav"));
            assertRunsOnAsBefore(other);
        }
    }
}
