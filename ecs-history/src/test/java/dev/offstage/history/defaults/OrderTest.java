package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Hash tables and sorted collections come back in their order, or are refused. */
public class OrderTest {
    public static class Stock extends Component {
        Map<Integer, Integer> items;
        Set<Integer> kinds;
        PriorityQueue<int[]> queue = new PriorityQueue<>((a, b) -> a[0] - b[0]);
        TreeSet<int[]> set = new TreeSet<>((a, b) -> a[0] - b[0]);
    }

    private final World world =
            new World(new WorldConfigurationBuilder().with(new History()).build());
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final int entity = world.create();
    private final Saves saves = Saves.builder("order").build();

    private Stock stock() {
        return world.getMapper(Stock.class).create(entity);
    }

    private String fill(long seed, int keys) {
        new Random(seed).ints(keys, 0, 999).forEach(key -> {
            stock().items.put(key, 0);
            stock().kinds.add(key);
        });
        return stock().items.keySet() + " " + stock().kinds;
    }

    @Test
    void aTableKeepsItsCapacityAndItsLoadFactor() {
        Random random = new Random(1);
        for (int i = 0; i < 120; i++) {
            int capacity = 1 + random.nextInt(40);
            float loadFactor = List.of(0.25f, 0.5f, 0.75f, 0.75f, 2f).get(random.nextInt(5));
            stock().items = new HashMap<>(capacity, loadFactor);
            stock().kinds = new HashSet<>(capacity, loadFactor);
            fill(i, random.nextInt(3) * random.nextInt(9));
            world.process();
            timeline.record();
            byte[] save = saves.capture(world).toBytes();
            String future = fill(-i, 3) + fill(i + 500, 40);

            timeline.seek(timeline.tick());
            assertThat(fill(-i, 3) + fill(i + 500, 40)).as("rewind %d", i).isEqualTo(future);
            saves.read(save).restore(world);
            assertThat(fill(-i, 3) + fill(i + 500, 40)).as("load %d", i).isEqualTo(future);
        }
    }

    @Test
    void soItDoesOnAndroidsPath() throws IOException {
        Process portable = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Doffstage.portable=true",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OrderTest.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(portable.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualToIgnoringNewLines("in order");
    }

    public static void main(String[] arguments) {
        new OrderTest().aTableKeepsItsCapacityAndItsLoadFactor();
        System.out.println("in order");
    }

    @Test
    void sortedCollectionsWhoseKeysWereChangedInPlaceRewindAndAreNotSaved() {
        for (int due = 1; due <= 3; due++) {
            stock().queue.add(new int[] {due});
            stock().set.add(new int[] {due});
        }
        stock().queue.peek()[0] = 9;
        stock().set.first()[0] = 2;
        timeline.record();
        stock().queue.clear();
        stock().set.clear();

        timeline.seek(0);

        assertThat(saves.problems(world)).containsOnlyKeys("Stock.queue", "Stock.set");
        assertThat(stock().queue.poll()).containsExactly(9);
        assertThat(stock().set).extracting(job -> job[0]).containsExactly(2, 2, 3);
    }

    @Test
    void aTableWhoseBucketsHaveBecomeTreesIsRefused() {
        stock().kinds = new HashSet<>(64);
        timeline.record();
        IntStream.range(0, 12).forEach(i -> stock().kinds.add(64 * i));

        assertThatThrownBy(timeline::record)
                .hasMessageStartingWith("Stock.kinds")
                .hasMessageContaining("LinkedHashSet");
    }

    public static class Turns extends Component {
        int[] speed = {1, 2};
        final PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.comparingInt(it -> speed[it]));
    }

    @Test
    void aComposedComparatorThatReadsAComponentIsRefused() {
        world.getMapper(Turns.class).create(entity);

        assertThatThrownBy(timeline::record)
                .hasMessageStartingWith("Turns.queue")
                .hasMessageContaining("plain lambda");
    }
}
