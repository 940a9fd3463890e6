package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.save.Saves;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags that {@code inserted} and {@code removed} raise: some guard a cache, and others are the game's state. */
public class CacheFlagsTest {
    public static class Sheep extends Component {}

    static final class Flock extends BaseEntitySystem {
        boolean dirty;
        boolean counted;
        boolean unsorted;
        boolean born;
        int births;
        long wool;

        @Derived
        int size;

        @Derived
        int pairs;

        transient int legs;

        Flock() {
            super(Aspect.all(Sheep.class));
        }

        @Override
        protected void inserted(int entity) {
            born = true;
            removed(entity);
        }

        @Override
        protected void removed(int entity) {
            dirty = true;
            counted = false;
            unsorted = true;
        }

        private int pairs() {
            if (counted) {
                return pairs;
            }
            counted = true;
            pairs = getEntityIds().size() / 2;
            return pairs;
        }

        private void countLegs() {
            legs = 4 * getEntityIds().size();
            unsorted = false;
        }

        @Override
        protected void processSystem() {
            if (dirty) {
                dirty = false;
                size = getEntityIds().size();
            }
            if (unsorted) {
                countLegs();
            }
            if (born) {
                born = false;
                births += size;
            }
            wool = 31 * wool + size + 10L * pairs() + 100L * legs + 1000L * births;
        }
    }

    private final Flock flock = new Flock();

    private long play(World world, int ticks, int lambs) {
        for (int i = 0; i < lambs; i++) {
            world.getMapper(Sheep.class).create(world.create());
        }
        for (int i = 0; i < ticks; i++) {
            world.process();
            world.getSystem(Timeline.class).record();
        }
        return flock.wool;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFutureIsTheSameAfterASeekOrALoad(boolean load) {
        World world = new World(
                new WorldConfigurationBuilder().with(new History()).with(flock).build());
        Saves saves = Saves.builder("flock").build();
        play(world, 2, 1);
        byte[] second = saves.capture(world).toBytes();
        long fourth = play(world, 2, 0);
        play(world, 2, 3);

        if (load) {
            saves.read(second).restore(world);
        } else {
            world.getSystem(Timeline.class).seek(2);
        }
        assertThat(play(world, 2, 0)).isEqualTo(fourth);
    }

    record Lamb() implements Edit {
        @Override
        public void apply(World world) {
            world.getMapper(Sheep.class).create(world.create());
        }
    }

    /** It looks at its cache only now and then, so a raised flag outlives some ticks. */
    static final class Shepherd extends BaseEntitySystem {
        boolean dirty;
        int ticks;
        long pay;

        @Derived
        int size;

        Shepherd() {
            super(Aspect.all(Sheep.class));
        }

        @Override
        protected void inserted(int entity) {
            dirty = true;
        }

        private int size() {
            if (dirty) {
                dirty = false;
                size = getEntityIds().size();
            }
            return size;
        }

        @Override
        protected void processSystem() {
            pay = 31 * pay + (++ticks % 4 == 0 ? size() : 0);
        }
    }

    private static World herd(History history, int... lambings) {
        World world = new World(new WorldConfigurationBuilder()
                .with(history)
                .with(new Shepherd())
                .build());
        for (int tick : lambings) {
            world.getSystem(Simulation.class).input().submit(tick, 0, new Lamb());
        }
        for (int i = 0; i < 24; i++) {
            world.process();
            world.getSystem(Timeline.class).record();
        }
        return world;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFlagThatStaysRaisedUpsetsNeitherASyncTestNorARollback(boolean runAgain) {
        World world = herd(runAgain ? History.builder().runAgain(2).build() : new History(), 2, 14);
        assertThat(SyncTest.runExactly(world, 20)).isEmpty();

        world.getSystem(Timeline.class).rollback(10, 0, new Lamb());
        assertThat(world.getSystem(Shepherd.class).pay)
                .isEqualTo(herd(new History(), 2, 10, 14).getSystem(Shepherd.class).pay);
    }
}
