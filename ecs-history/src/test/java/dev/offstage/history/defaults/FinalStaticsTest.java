package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.math.Vector2;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A system's static final array or collection is a constant only for as long as nothing changes it. */
public class FinalStaticsTest {
    static final class Digging extends BaseSystem {
        static final int[][] TILES = new int[2][2];
        static final List<Integer> FINDS = new ArrayList<>();
        static final Random DICE = new Random(1);
        static final int[] COSTS = new int[1];

        static {
            fillCosts();
        }

        private static void fillCosts() {
            COSTS[0] = 5;
        }

        @Override
        protected void processSystem() {
            TILES[1][0] += COSTS[0];
            FINDS.add(TILES[1][0]);
        }
    }

    private static World worldOf(BaseSystem system) {
        return new World(
                new WorldConfigurationBuilder().with(new History()).with(system).build());
    }

    private static void playThreeTicks(World world) {
        for (int i = 0; i < 3; i++) {
            world.process();
            world.getSystem(Timeline.class).record();
        }
    }

    private static World newWorld() {
        Digging.TILES[1][0] = 0;
        Digging.FINDS.clear();
        return worldOf(new Digging());
    }

    @Test
    void whatIsWrittenIntoRewindsAndSaves() {
        Saves saves = Saves.builder("game").build();
        World world = newWorld();
        playThreeTicks(world);
        byte[] save = saves.capture(world).toBytes();
        assertThat(saves.problems(world)).isEmpty();
        Digging.COSTS[0] = 7;
        long draw = Digging.DICE.nextLong();

        world.getSystem(Timeline.class).seek(1);
        assertThat(Digging.TILES[1][0]).isEqualTo(5);
        assertThat(Digging.FINDS).containsExactly(5);
        assertThat(Digging.COSTS[0]).isEqualTo(5);
        Digging.COSTS[0] = 7;

        assertThat(saves.read(save).restore(newWorld()).notes()).isEmpty();
        assertThat(Digging.TILES[1][0]).isEqualTo(15);
        assertThat(Digging.FINDS).containsExactly(5, 10, 15);
        assertThat(Digging.COSTS[0]).isEqualTo(5);
        assertThat(Digging.DICE.nextLong()).isEqualTo(draw);
    }

    static final class Word {
        int weight = 1;
    }

    static final class Tree {
        int height;

        void grow() {
            height++;
        }
    }

    static final class Forest extends BaseSystem {
        static final float[] NOISE = new float[1 << 20];
        static final Map<String, Word> WORDS = new HashMap<>();
        static final int[] HEIGHTS = new int[8192];
        static final int[] PATHS = new int[8192];
        static final List<Tree> TREES = Stream.generate(Tree::new).limit(1000).toList();

        static {
            for (int i = 0; i < 20_000; i++) {
                WORDS.put("word " + i, new Word());
            }
        }

        Word last;

        static final class Ranger {
            static void walk(int steps) {
                PATHS[0] += steps;
            }
        }

        @Override
        protected void initialize() {
            HEIGHTS[0] = new Random().nextInt();
        }

        @Override
        protected void processSystem() {
            last = WORDS.get("word 1");
            Ranger.walk(last.weight + (int) NOISE[0]);
            TREES.forEach(Tree::grow);
        }
    }

    @Test
    void aLargeTableIsRecordedOnlyIfSomeCodeWritesIt() {
        Saves saves = Saves.builder("game").build();
        World world = worldOf(new Forest());
        Timeline timeline = world.getSystem(Timeline.class);
        playThreeTicks(world);
        assertThat(timeline.bytes()).isLessThan(1 << 20);

        timeline.seek(1);
        assertThat(Forest.PATHS[0]).isEqualTo(1);
        assertThat(Forest.TREES.get(999).height).isEqualTo(1);

        int generated = Forest.HEIGHTS[0];
        byte[] save = saves.capture(world).toBytes();
        World other = worldOf(new Forest());
        saves.read(save).restore(other);
        assertThat(Forest.HEIGHTS[0]).isEqualTo(generated);
        assertThat(other.getSystem(Forest.class).last).isSameAs(Forest.WORDS.get("word 1"));
    }

    static final class Weather extends BaseSystem {
        static final List<Vector2> WINDS =
                Stream.generate(() -> new Vector2(1, 0)).limit(500).toList();
        static final List<Vector2> FLAKES =
                Stream.generate(Vector2::new).limit(500).toList();
        static final List<Integer> FORECAST = new ArrayList<>(Collections.nCopies(1000, 1));

        @Override
        protected void processSystem() {
            WINDS.get(0).scl(2);
            FLAKES.forEach(flake -> flake.y--);
            Iterator<Integer> days = FORECAST.iterator();
            days.next();
            days.remove();
        }
    }

    @Test
    void aLargeTableRewindsIfItIsWrittenThroughAChainALambdaOrAnIterator() {
        World world = worldOf(new Weather());
        playThreeTicks(world);

        world.getSystem(Timeline.class).seek(1);
        assertThat(List.of(Weather.WINDS.get(0).x, Weather.FLAKES.get(0).y, (float) Weather.FORECAST.size()))
                .containsExactly(2f, -1f, 999f);
    }

    static final class Caching extends BaseSystem {
        static final Map<Integer, String> LABELS = new ConcurrentHashMap<>();
        static final Map<String, Pattern> PATTERNS = new HashMap<>();
        static final List<Runnable> CALLBACKS = new ArrayList<>();
        static final Object[] ARGUMENTS = new Object[1];
        int ticks;

        @Override
        protected void processSystem() {
            LABELS.put(++ticks, "tick");
            PATTERNS.computeIfAbsent("a" + ticks, Pattern::compile);
            CALLBACKS.add(LABELS::clear);
            ARGUMENTS[0] = Thread.currentThread();
        }
    }

    @Test
    void cachesAndCallbacksStopNeitherARecordNorASaveAndOutliveARewind() {
        Saves saves = Saves.builder("game").build();
        Caching caching = new Caching();
        World world = worldOf(caching);
        playThreeTicks(world);
        byte[] save = saves.capture(world).toBytes();

        world.getSystem(Timeline.class).seek(1);
        assertThat(Caching.CALLBACKS).hasSize(3);

        saves.read(save).restore(world);
        assertThat(caching.ticks).isEqualTo(3);
        assertThat(saves.problems(world).get("Caching.LABELS")).contains("make it an ordinary collection");
        assertThat(saves.problems(world).get("Caching.CALLBACKS")).contains("field that is not static");
    }
}
