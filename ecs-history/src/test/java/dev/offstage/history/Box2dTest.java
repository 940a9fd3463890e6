package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.PooledComponent;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Foreign;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Box2D bodies behind foreign hooks. In free flight they are exact; contacts keep state that no hook can reach. */
public class Box2dTest {
    public static class Physical extends Component {
        Body body;
    }

    record BodyState(float x, float y, float angle, float vx, float vy, float spin) {}

    static final class Bodies implements Foreign<Body, BodyState> {
        final World space;

        Bodies() {
            GdxNativesLoader.load();
            Box2D.init();
            space = new World(new Vector2(0, -10), false);
        }

        @Override
        public BodyState capture(Body body) {
            return new BodyState(
                    body.getPosition().x,
                    body.getPosition().y,
                    body.getAngle(),
                    body.getLinearVelocity().x,
                    body.getLinearVelocity().y,
                    body.getAngularVelocity());
        }

        @Override
        public void apply(Body body, BodyState state) {
            body.setTransform(state.x(), state.y(), state.angle());
            body.setLinearVelocity(state.vx(), state.vy());
            body.setAngularVelocity(state.spin());
        }

        @Override
        public Body create(int entity, BodyState state) {
            BodyDef definition = new BodyDef();
            definition.type = BodyDef.BodyType.DynamicBody;
            Body body = space.createBody(definition);
            CircleShape circle = new CircleShape();
            circle.setRadius(0.1f);
            body.createFixture(circle, 1).setSensor(true);
            circle.dispose();
            apply(body, state);
            return body;
        }

        @Override
        public void release(Body body) {
            space.destroyBody(body);
        }
    }

    private final Bodies bodies = new Bodies();
    private final Game game =
            new Game(Core.builder().state(state -> state.foreign(Body.class, bodies)), History.builder());
    private final List<Long> digests = new ArrayList<>(List.of(0L));
    private final List<Integer> counts = new ArrayList<>(List.of(0));

    @BeforeEach
    void play() {
        game.logic = () -> {
            long tick = game.simulation.tick();
            if (tick % 5 == 1) {
                int entity = game.world.create();
                game.add(entity, Physical.class).body = bodies.create(entity, new BodyState(0, 0, 0, tick, 3, 1));
            } else if (tick % 10 == 9) {
                int entity = game.simulation.entity(tick / 10 + 1);
                bodies.release(game.get(entity, Physical.class).body);
                game.world.delete(entity);
            }
            bodies.space.step(game.world.delta, 6, 2);
        };
        for (int tick = 1; tick <= 60; tick++) {
            game.tick();
            digests.add(game.simulation.digest());
            counts.add(bodies.space.getBodyCount());
        }
    }

    @org.junit.jupiter.api.AfterEach
    void dispose() {
        bodies.space.dispose();
    }

    private void assertRunsOnAsBefore() {
        for (int tick = (int) game.simulation.tick(); tick <= 60; tick++) {
            assertThat(game.simulation.digest()).isEqualTo(digests.get(tick));
            assertThat(bodies.space.getBodyCount()).isEqualTo(counts.get(tick));
            game.world.process();
        }
    }

    @Test
    void bodiesAreMovedCreatedAndReleased() {
        for (int tick : new int[] {3, 44, 17, 60, 1}) {
            game.timeline.seek(tick);
            assertRunsOnAsBefore();
        }
    }

    @Test
    void aBodyWithoutHooksIsRefusedRatherThanCopiedWithItsAddress() {
        com.artemis.World careless = new com.artemis.World(
                new WorldConfigurationBuilder().with(new Core()).build());
        careless.getMapper(Physical.class).create(careless.create()).body =
                bodies.create(0, new BodyState(0, 0, 0, 0, 0, 0));

        assertThatThrownBy(careless.getSystem(Simulation.class)::digest)
                .hasMessageStartingWith("Physical.body is a " + Body.class.getName())
                .hasMessageContaining("foreign");
    }

    public static class PooledPhysical extends PooledComponent {
        Body body;

        @Override
        protected void reset() {
            body = null;
        }
    }

    @Test
    void aBodyInAPooledComponentThatIsReplacedComesBackOnce() {
        int entity = game.world.create();
        game.add(entity, PooledPhysical.class).body = bodies.create(entity, new BodyState(1, 2, 0, 0, 0, 0));
        game.timeline.record();
        int count = bodies.space.getBodyCount();
        long digest = game.simulation.digest();
        for (boolean replaced : new boolean[] {true, false}) {
            bodies.release(game.get(entity, PooledPhysical.class).body);
            game.world.getMapper(PooledPhysical.class).remove(entity);
            if (replaced) {
                game.add(entity, PooledPhysical.class).body = bodies.create(entity, new BodyState(8, 9, 0, 0, 0, 0));
            }
            game.tick();
            game.timeline.seek(60);
            assertThat(game.simulation.digest()).isEqualTo(digest);
            assertThat(bodies.space.getBodyCount()).isEqualTo(count);
        }
        game.timeline.seek(59);
        assertThat(bodies.space.getBodyCount()).isEqualTo(counts.get(59));
    }

    @Test
    void bodiesSurviveASave(@TempDir Path folder) {
        Saves saves = Saves.builder("box2d").build();
        game.timeline.seek(25);
        saves.save(game.world, folder.resolve("a.sav"));
        game.timeline.seek(50);
        saves.load(game.world, folder.resolve("a.sav"));
        assertRunsOnAsBefore();
    }
}
