package dev.offstage.history.preset.internal;

import static java.util.stream.Collectors.toList;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Fixture;
import com.badlogic.gdx.physics.box2d.MassData;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.utils.Array;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.table.ForeignType;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.state.Foreign;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reaches Box2D's bodies. The names of the records and of their components are part of the save format. */
public final class Box2dBodies implements Foreign<Body, Box2dBodies.State> {
    record Motion(float x, float y, float angle, float vx, float vy, float spin, boolean awake) {}

    record Settings(
            BodyDef.BodyType type,
            float linearDamping,
            float angularDamping,
            float gravityScale,
            boolean bullet,
            boolean fixedRotation,
            boolean sleepingAllowed,
            boolean active) {}

    record Mass(float mass, float centerX, float centerY, float inertia) {}

    record State(
            Motion motion,
            Settings settings,
            Mass mass,
            List<FixtureState> fixtures,
            @Nullable Object userData) {}

    private final ForeignType<Body> bodyType;

    /** Null unless the game has said where bodies are created. */
    private @Nullable Supplier<World> given;

    private @Nullable World lastSeen;

    private Box2dBodies(Model model) {
        bodyType = new ForeignType<>(model, Body.class, this, Box2dBodies::moves);
        Box2dLinks.addTo(bodyType);
        bodyType.addLoadCheck(problems -> {
            if (lastSeen != null
                    && given == null
                    && bodyType.inSystems(World.class).isEmpty()
                    && bodyType.initial(World.class).isEmpty()) {
                problems.put(
                        "Box2D's world",
                        "is in no system's field, so a load cannot tell where to create bodies:"
                                + " name it with GdxPreset.bodies");
            }
        });
    }

    /** Makes bodies foreign. Without a physics world, that is looked for when a body has to be created. */
    public static void addTo(Kernel kernel, @Nullable Supplier<World> physics) {
        Model model = kernel.engine().model();
        Box2dBodies hooks = kernel.attachment(Box2dBodies.class, Box2dBodies.class, () -> new Box2dBodies(model));
        hooks.given = physics;
        hooks.bodyType.use();
    }

    private World physics() {
        if (given != null) {
            return given.get();
        }
        List<World> held = bodyType.inSystems(World.class);
        return Optional.ofNullable(held.size() == 1 ? held.get(0) : lastSeen)
                .or(() -> bodyType.initial(World.class))
                .orElseThrow(() -> new OffstageException(
                        "there is no Box2D world to create bodies in. Name it with GdxPreset.bodies."));
    }

    private static boolean moves(Body body) {
        return body.getType() != BodyDef.BodyType.StaticBody && isLiving(body);
    }

    private static boolean isLiving(Body body) {
        Array<Body> living = new Array<>();
        body.getWorld().getBodies(living);
        return living.contains(body, true);
    }

    @Override
    public State capture(Body body) {
        lastSeen = body.getWorld();
        Vector2 at = body.getPosition();
        Vector2 velocity = body.getLinearVelocity();
        Motion motion = new Motion(
                at.x, at.y, body.getAngle(), velocity.x, velocity.y, body.getAngularVelocity(), body.isAwake());
        return new State(motion, settingsOf(body), massOf(body), fixturesOf(body), body.getUserData());
    }

    private static Settings settingsOf(Body body) {
        return new Settings(
                body.getType(),
                body.getLinearDamping(),
                body.getAngularDamping(),
                body.getGravityScale(),
                body.isBullet(),
                body.isFixedRotation(),
                body.isSleepingAllowed(),
                body.isActive());
    }

    private static Mass massOf(Body body) {
        MassData data = body.getMassData();
        return new Mass(data.mass, data.center.x, data.center.y, data.I);
    }

    private static List<FixtureState> fixturesOf(Body body) {
        Array<Fixture> fixtures = body.getFixtureList();
        return List.copyOf(IntStream.range(0, fixtures.size)
                .mapToObj(i -> FixtureState.of(fixtures.get(i)))
                .collect(toList()));
    }

    /** In this order, because each step may undo what a later one sets. */
    @Override
    public void apply(Body body, State state) {
        if (!settingsOf(body).equals(state.settings)) {
            apply(body, state.settings);
        }
        applyFixtures(body, state.fixtures);
        if (!massOf(body).equals(state.mass)) {
            MassData data = new MassData();
            data.mass = state.mass.mass;
            data.center.set(state.mass.centerX, state.mass.centerY);
            // Box2D aborts unless some inertia is left about the centre, which rounding can take from a tiny body.
            data.I = state.mass.inertia > data.mass * data.center.len2() ? state.mass.inertia : 0;
            body.setMassData(data);
        }
        Motion motion = state.motion;
        body.setTransform(motion.x, motion.y, motion.angle);
        body.setLinearVelocity(motion.vx, motion.vy);
        body.setAngularVelocity(motion.spin);
        body.setAwake(motion.awake);
        body.setUserData(state.userData);
    }

    private static void apply(Body body, Settings settings) {
        body.setType(settings.type);
        body.setLinearDamping(settings.linearDamping);
        body.setAngularDamping(settings.angularDamping);
        body.setGravityScale(settings.gravityScale);
        body.setBullet(settings.bullet);
        body.setFixedRotation(settings.fixedRotation);
        body.setSleepingAllowed(settings.sleepingAllowed);
        body.setActive(settings.active);
    }

    /** Fixtures are kept for as long as their shapes are right, and with them their contacts. */
    private static void applyFixtures(Body body, List<FixtureState> wanted) {
        Array<Fixture> fixtures = body.getFixtureList();
        int kept = 0;
        while (kept < Math.min(fixtures.size, wanted.size()) && wanted.get(kept).hasShapeOf(fixtures.get(kept))) {
            wanted.get(kept).applyTo(fixtures.get(kept));
            kept++;
        }
        while (fixtures.size > kept) {
            body.destroyFixture(fixtures.peek());
        }
        wanted.subList(kept, wanted.size()).forEach(fixture -> fixture.createOn(body));
    }

    @Override
    public Body create(int entity, State state) {
        Body body = physics().createBody(new BodyDef());
        apply(body, state);
        return body;
    }

    /** Box2D crashes on a body that is destroyed twice, and the game's own callbacks may have come first. */
    @Override
    public void release(Body body) {
        if (isLiving(body)) {
            body.getWorld().destroyBody(body);
        }
    }
}
