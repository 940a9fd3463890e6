package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.systems.IteratingSystem;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.Pool;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.Audit;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scratch space of systems, which drawing and other worlds use too. */
public class ScratchTest {
    public static class Fish extends Component {
        int size;
        Vector2 heading;
    }

    record Hatch() implements Edit {
        @Override
        public void apply(World world) {
            world.getMapper(Fish.class).create(world.create());
        }
    }

    static final class Shoal extends IteratingSystem {
        static final Array<Fish> SEEN = new Array<>();
        static final IntArray SIZES = new IntArray();
        static final Vector2 TMP = new Vector2();
        static final StringBuilder LABEL = new StringBuilder();
        ComponentMapper<Fish> fishes;

        Shoal() {
            super(Aspect.all(Fish.class));
        }

        @Override
        protected void begin() {
            SEEN.clear();
        }

        @Override
        protected void process(int entity) {
            SEEN.add(fishes.get(entity));
            SIZES.clear();
            SEEN.forEach(this::count);
            SIZES.add(SEEN.size);
            fishes.get(entity).size += SIZES.first() + (int) TMP.set(1, 0).x;
        }

        private void count(Fish fish) {
            fish.size++;
        }

        static void draw(int frame) {
            SIZES.clear();
            SIZES.add(-frame);
            LABEL.setLength(0);
            LABEL.append(frame);
            if (frame % 2 == 0) {
                TMP.set(frame, 0);
            } else {
                TMP.setZero().add(TMP);
            }
        }
    }

    private final Saves saves = Saves.builder("pond").build();

    private static World newWorld(History history, BaseSystem system) {
        World world = new World(
                new WorldConfigurationBuilder().with(history).with(system).build());
        new Hatch().apply(world);
        world.getSystem(Timeline.class).record();
        return world;
    }

    private static long play(World world, int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            world.getSystem(Timeline.class).record();
        }
        return world.getSystem(Simulation.class).digest();
    }

    @Test
    void aRollbackMindsNeitherDrawingNorAnotherWorld() {
        World late = newWorld(History.builder().runAgain(2).build(), new Shoal());
        World twin = newWorld(new History(), new Shoal());
        Audit audit = Audit.start(twin);
        twin.getSystem(Simulation.class).input().submit(4, 0, new Hatch());
        for (int frame = 0; frame < 6; frame++) {
            play(late, 1);
            play(twin, 1);
            Shoal.draw(frame);
        }
        long undisturbed = play(twin, 0);

        late.getSystem(Timeline.class).rollback(4, 0, new Hatch());
        assertThat(play(late, 0)).isEqualTo(undisturbed);
        assertThat(play(twin, 0)).isEqualTo(undisturbed);
        assertThat(audit.problems()).isEmpty();
        assertThat(saves.problems(twin)).isEmpty();
    }

    @Test
    void aSaveHoldsNoScratchSpace() throws ReflectiveOperationException {
        World world = newWorld(new History(), new Shoal());
        play(world, 1);
        Shoal.draw(2);
        byte[] save = saves.capture(world).toBytes();
        Shoal.draw(3);

        saves.read(save).restore(world);
        assertThat(peek("LABEL") + " " + peek("SIZES") + " " + peek("TMP")).isEqualTo("3 [-3] (0.0,0.0)");
    }

    /** This class is part of the game, so a plain read here would make the field state. */
    private static Object peek(String field) throws ReflectiveOperationException {
        return Shoal.class.getDeclaredField(field).get(null);
    }

    /** Each of these outlives a tick, although it is overwritten at times. */
    static final class Tide extends BaseSystem {
        static final Vector2 DRIFT = new Vector2();
        static final Vector2 WAVE = new Vector2();
        static final IntArray FLOTSAM = new IntArray();
        static final IntArray CATCH = new IntArray();
        static final IntArray SUNK = new IntArray();
        int ticks;
        String seen = "";

        @Override
        protected void begin() {
            if (++ticks == 9) {
                FLOTSAM.clear();
            }
        }

        @Override
        protected void processSystem() {
            DRIFT.set(DRIFT.x + 1, 0);
            if (ticks == 1 || ticks == 4) {
                WAVE.set(ticks, 0);
            }
            switch (ticks) {
                case 9 -> SUNK.clear();
                default -> CATCH.add(ticks);
            }
            FLOTSAM.add(ticks);
            SUNK.add(ticks);
            seen = DRIFT + " " + WAVE + " " + FLOTSAM + " " + CATCH + " " + SUNK;
        }

        void sell() {
            CATCH.clear();
        }
    }

    @Test
    void whatIsOverwrittenOnlyAtTimesRewinds() {
        Tide tide = new Tide();
        World world = newWorld(new History(), tide);
        play(world, 3);
        String third = tide.seen;
        play(world, 2);
        tide.sell();

        world.getSystem(Timeline.class).seek(2);
        play(world, 1);
        assertThat(tide.seen).isEqualTo(third);
    }

    static final class Currents extends IteratingSystem {
        static final Vector2[] HEADINGS = {new Vector2(1, 0)};
        static final Pool<Vector2> VECTORS = new Pool<>() {
            @Override
            protected Vector2 newObject() {
                return new Vector2();
            }
        };
        ComponentMapper<Fish> fishes;
        Fish last;

        Currents() {
            super(Aspect.all(Fish.class));
        }

        @Override
        protected void process(int entity) {
            last = fishes.get(entity);
            last.heading = HEADINGS[0];
        }
    }

    @Test
    void aConstantStaysItselfBesideAPoolOfItsKind() {
        Currents currents = new Currents();
        World world = newWorld(new History(), currents);
        play(world, 1);
        byte[] save = saves.capture(world).toBytes();
        currents.last.heading = null;
        play(world, 0);

        saves.read(save).restore(world);
        assertThat(currents.last.heading).isSameAs(Currents.HEADINGS[0]);
    }

    static final class Pike extends BaseSystem {
        final Array<Fish> near = new Array<>();
        ComponentMapper<Fish> fishes;
        boolean eats;
        Fish prey;

        @Override
        protected void processSystem() {
            int entity = world.create();
            prey = fishes.create(entity);
            near.clear();
            near.add(prey);
            if (eats) {
                world.delete(entity);
            }
        }
    }

    @Test
    void theComponentOfADeadEntityCostsAReplayNoSave(@TempDir Path folder) throws IOException {
        long[] sizes = new long[2];
        for (int i = 0; i < 2; i++) {
            Pike pike = new Pike();
            pike.eats = i == 1;
            World world = newWorld(new History(), pike);
            Path file = folder.resolve(i + ".replay");
            ReplayRecorder recorder = ReplayRecorder.of(saves, world).start(file);
            play(world, 10);
            recorder.close();
            sizes[i] = Files.size(file);
        }
        assertThat(sizes[1]).isLessThan(2 * sizes[0]);
    }

    static final class Bubbles extends BaseSystem {
        static final IntArray SHOWN = new IntArray();

        @Override
        protected void processSystem() {}

        static void show(int count, int value) {
            SHOWN.setSize(count);
            SHOWN.set(0, value);
        }
    }

    @Test
    void aReplayPlaysBesideAGameThatDrawsWithTheSameList(@TempDir Path folder) {
        Path file = folder.resolve("bubbles.replay");
        World live = newWorld(new History(), new Bubbles());
        ReplayRecorder recorder = ReplayRecorder.of(saves, live).start(file);
        for (int frame = 1; frame < 4; frame++) {
            play(live, 1);
            Bubbles.show(2, frame);
        }
        recorder.close();

        Replay replay = Replay.read(saves, file);
        replay.load(newWorld(new History(), new Bubbles()));
        replay.playTo(2);
        Bubbles.show(9, 0);
        assertThat(replay.play()).isTrue();
    }
}
