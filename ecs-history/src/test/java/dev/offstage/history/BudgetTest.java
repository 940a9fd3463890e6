package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.artemis.Component;
import dev.offstage.core.Core;
import dev.offstage.core.state.Derived;
import dev.offstage.history.RandomWorld.Numbers;
import dev.offstage.history.RandomWorld.Things;
import dev.offstage.history.playback.Playhead;
import dev.offstage.history.playback.Sampler;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

public class BudgetTest {
    private static final long BUDGET = 6 << 20;
    private static final int DIGEST_EVERY = 1000;

    /** From the class histogram, since the heap in use includes gaps and buffers that differ between collectors. */
    private static long liveHeap() {
        System.gc(); // the histogram's own collection may leave dead objects in place, and count them
        try {
            String histogram = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()})
                    .toString()
                    .strip();
            return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
        } catch (JMException e) {
            throw new AssertionError("This JVM gives no class histogram.", e);
        }
    }

    @BeforeAll
    static void loadTheClassesThatWeighingNeeds() {
        liveHeap();
    }

    @Test
    void theByteBudgetHoldsOnTheHeapThoughItIsFilledManyTimesOver() {
        long budget = BUDGET / 4;
        Game game = new Game(
                Core.builder(),
                History.builder().keepSeconds(Double.POSITIVE_INFINITY).maxBytes(budget));
        Random random = new Random(1);
        int[] entities = IntStream.range(0, 16).map(i -> game.world.create()).toArray();
        game.logic = () -> {
            int index = random.nextInt(entities.length);
            game.add(entities[index], Numbers.class).large = random.nextLong();
            switch (random.nextInt(40)) {
                case 0 -> {
                    game.world.delete(entities[index]);
                    entities[index] = game.world.create();
                }
                case 1 -> game.add(entities[index], Things.class).name = "x".repeat(random.nextInt(300));
                case 2 ->
                    game.add(entities[index], Things.class).stock =
                            random.ints(random.nextInt(99)).toArray();
                default -> {}
            }
        };
        game.tick(5000); // loads every class
        game.timeline.clear();
        long[] digests = new long[250_000 / DIGEST_EVERY + 1];
        long start = game.simulation.tick();
        long empty = liveHeap();
        for (int round = 0, taken = 0; round < 5; round++) {
            for (int ticks = 0; ticks < 50_000; ticks += DIGEST_EVERY) {
                game.tick(DIGEST_EVERY);
                digests[++taken] = game.simulation.digest();
            }
            assertThat(game.timeline.bytes()).isLessThanOrEqualTo(budget);
            assertThat(liveHeap() - empty).as("heap after round %d", round).isBetween(budget / 3, budget);
        }
        assertThat(game.timeline.newest() - game.timeline.oldest()).isBetween(2_500L, 225_000L);

        long oldest = game.timeline.oldest();
        game.timeline.seek(oldest);
        assertThat(game.simulation.tick()).isEqualTo(oldest);
        int next = (int) ((oldest - start) / DIGEST_EVERY) + 1;
        game.timeline.seek(start + (long) next * DIGEST_EVERY);
        assertThat(game.simulation.digest()).isEqualTo(digests[next]);
    }

    /** Fills a small budget, and weighs the heap then, on a walk back through all that is kept, and after seeks. */
    private static void assertCountsItsHeap(Game game, int ticks, Runnable onEachStep) {
        game.tick(50); // loads every class
        game.timeline.step(-1);
        game.timeline.clear();
        game.tick(ticks);
        Timeline timeline = game.timeline;
        assertThat(timeline.oldest()).isGreaterThan(60);
        List<long[]> weighings = new ArrayList<>();
        Runnable weigh = () -> weighings.add(new long[] {timeline.bytes(), liveHeap()});
        weigh.run();
        for (long middle = (timeline.oldest() + timeline.newest()) / 2; timeline.step(-1); ) {
            onEachStep.run();
            assertThat(timeline.bytes()).isLessThanOrEqualTo(BUDGET);
            if (timeline.tick() == middle) {
                weigh.run();
            }
        }
        new Random(1).longs(5, timeline.oldest(), timeline.newest()).forEach(timeline::seek);
        weigh.run();
        timeline.seek(timeline.newest());
        timeline.clear();
        long empty = liveHeap();
        assertThat(weighings)
                .allSatisfy(it -> assertThat(it[0] / (double) (it[1] - empty)).isBetween(0.95, 1.5));
        game.tick();
    }

    private static Game withSmallBudget() {
        return new Game(
                Core.builder(),
                History.builder().keepSeconds(Double.POSITIVE_INFINITY).maxBytes(BUDGET));
    }

    static final class Route {
        final int[] points = new int[4];

        @Derived
        float[] mesh = new float[4000];
    }

    static final class Colour {
        int rgb;

        @Derived
        final long[] shades = new long[2000];
    }

    public static class Unit extends Component {
        Object value;
        Colour colour;
    }

    static Stream<Named<Consumer<Unit>>> replacements() {
        return Stream.of(
                named("derived field", unit -> unit.value = new Route()),
                named("derived field of a small value", unit -> unit.colour = new Colour()),
                named(
                        "list with spare capacity",
                        unit -> unit.value = new Object[] {new ArrayList<>(9999), new byte[8000]}),
                named(
                        "queue with spare capacity",
                        unit -> unit.value = new Object[] {new ArrayDeque<>(9999), new byte[8000]}),
                named("map with spare capacity", unit -> {
                    Map<Integer, String> map = new HashMap<>(4000);
                    map.put(1, "one");
                    unit.value = map;
                }),
                named(
                        "text",
                        unit -> unit.value = unit.value instanceof String text && text.length() < 30_000
                                ? text + "ab"
                                : "x".repeat(15_000)));
    }

    @ParameterizedTest
    @MethodSource("replacements")
    void whatOnlyHistoryKeepsAliveIsCounted(Consumer<Unit> replace) {
        Game game = withSmallBudget();
        Unit unit = game.add(game.world.create(), Unit.class);
        game.logic = () -> replace.accept(unit);
        assertCountsItsHeap(game, 1200, () -> {});
    }

    @Test
    void whatRewindingUnpacksAndSamplingCopiesIsCounted() {
        Game game = withSmallBudget();
        Random random = new Random(1);
        int[] entities = IntStream.range(0, 4000).map(i -> game.world.create()).toArray();
        game.logic = () -> {
            for (int i = 0; i < entities.length; i += 5) {
                game.add(entities[i], Numbers.class).x += random.nextFloat();
            }
        };
        Sampler<Numbers> sampler = Sampler.builder(
                        Playhead.builder(game.timeline).build(), Numbers.class)
                .build();
        Numbers sample = new Numbers();
        assertCountsItsHeap(game, 2500, () -> {
            double seconds = game.timeline.seconds(game.timeline.tick()) - 0.02;
            for (int i = 0; i < entities.length; i += 1000) {
                assertThat(sampler.sampleAt(entities[i], seconds, sample)).isTrue();
            }
        });
    }

    @Test
    void aLargeObjectThatManyHoldOrThatKeepsComingBackIsCountedOnce() {
        Game game = withSmallBudget();
        Unit unit = game.add(game.world.create(), Unit.class);
        Unit other = game.add(game.world.create(), Unit.class);
        float[] terrain = new float[200_000];
        Route[] buffers = {new Route(), new Route()};
        buffers[0].mesh = new float[200_000];
        game.logic = () -> {
            Route route = new Route();
            route.mesh = terrain;
            unit.value = route;
            other.value = buffers[(int) game.simulation.tick() % 2];
        };
        game.tick(5000);
        assertThat(game.timeline.oldest()).isEqualTo(1);
        assertThat(game.timeline.bytes()).isLessThan(3 << 20);
    }

    @Test
    void aFutureThatIsDroppedKeepsNothingAlive() {
        Game game = withSmallBudget();
        Unit unit = game.add(game.world.create(), Unit.class);
        game.logic = () -> unit.value = new Route();
        game.tick(3);
        long before = game.timeline.bytes();
        WeakReference<Object> abandoned = new WeakReference<>(unit.value);
        for (int i = 0; i < 100; i++) {
            game.timeline.step(-1);
            game.tick();
        }
        System.gc();
        assertThat(abandoned.get()).isNull();
        assertThat(game.timeline.bytes()).isLessThan(before + 1000);
    }

    @Test
    void aListThatTheStateLetsGoOfCanStillBeIterated() {
        Game game = withSmallBudget();
        Unit unit = game.add(game.world.create(), Unit.class);
        List<String> plan = new ArrayList<>(List.of("go", "dig", "rest"));
        unit.value = plan;
        game.tick();
        List<String> done = new ArrayList<>();
        for (String step : plan) {
            unit.value = step;
            game.tick();
            done.add(step);
        }
        assertThat(done).containsExactly("go", "dig", "rest");
    }
}
