package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.offstage.history.AwkwardValues.Holder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A small change to a large or nested value takes little of the budget, and queries find it. */
class ChangeCostTest {
    private static final int SIZE = 5000;
    private static final int TICKS = 300;

    static final class Item {
        Item inner;
        float level;
    }

    private record Scene<T>(T value, BiConsumer<T, Random> change) {
        void play(Random random) {
            change.accept(value, random);
        }
    }

    private static <T> Named<Scene<T>> scene(String name, T value, BiConsumer<T, Random> change) {
        return named(name, new Scene<>(value, change));
    }

    private static List<Item> items() {
        return Stream.generate(Item::new).limit(SIZE).collect(Collectors.toList());
    }

    private static <M extends Map<Integer, Item>> M filled(M map) {
        IntStream.range(0, SIZE).forEach(key -> map.put(2 * key, new Item()));
        return map;
    }

    private static void toggle(Map<Integer, Item> map, Random random) {
        map.compute(random.nextInt(2 * SIZE), (key, old) -> old == null ? new Item() : null);
    }

    static Stream<Named<?>> scenes() {
        Item[] chain = items().toArray(Item[]::new);
        IntStream.range(1, SIZE).forEach(i -> chain[i - 1].inner = chain[i]);
        return Stream.of(
                scene("bytes", new byte[100 * SIZE], (it, random) -> it[random.nextInt(it.length)]++),
                scene(
                        "cube",
                        new double[20][20][200],
                        (it, random) -> it[random.nextInt(20)][random.nextInt(20)][random.nextInt(200)]++),
                scene("end of a chain", chain[0], (it, random) -> chain[SIZE - 1].level++),
                scene("insertion in a chain", new Object[] {chain[0]}, (it, random) -> {
                    Item first = new Item();
                    first.inner = (Item) it[0];
                    it[0] = first;
                }),
                scene("item of a list", items(), (it, random) -> it.get(random.nextInt(SIZE)).level++),
                scene(
                        "move in a list",
                        items(),
                        (it, random) -> it.add(random.nextInt(SIZE - 1), it.remove(random.nextInt(SIZE)))),
                scene(
                        "queue",
                        new ArrayDeque<>(items()),
                        (it, random) -> it.add(random.nextBoolean() ? it.remove() : new Item())),
                scene(
                        "queue of few numbers",
                        new IntArrayList(new Random(1).ints(SIZE, 0, 4).toArray()),
                        (it, random) -> {
                            it.removeInt(0);
                            it.add(random.nextInt(4));
                        }),
                scene("hash map", filled(new HashMap<>()), ChangeCostTest::toggle),
                scene("sorted map", filled(new TreeMap<>()), ChangeCostTest::toggle),
                scene(
                        "map in access order",
                        filled(new LinkedHashMap<>(16, 0.75f, true)),
                        (it, random) ->
                                assertThat(it.get(2 * random.nextInt(SIZE))).isNotNull()));
    }

    @ParameterizedTest
    @MethodSource("scenes")
    void oneChangeTakesAFewDozenBytes(Scene<?> scene) {
        Game game = new Game();
        int entity = game.world.create();
        game.add(entity, Holder.class).value = scene.value();
        game.tick();
        long digest = game.simulation.digest();
        long before = game.timeline.bytesByType().get("Holder");
        Random random = new Random(1);
        game.logic = () -> scene.play(random);
        game.tick(TICKS);

        // A new item is most of it: its copy is a hundred bytes.
        assertThat((game.timeline.bytesByType().get("Holder") - before) / TICKS).isLessThan(250);
        assertThat(game.timeline.changes(entity, Holder.class, 11, 13, "value")).containsExactly(11, 12, 13);
        game.timeline.seek(1);
        assertThat(game.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void changesTellsOneFieldsValueFromAnothers() {
        Game game = new Game();
        int[] entities = {game.world.create(), game.world.create()};
        RandomWorld.Things first = game.add(entities[0], RandomWorld.Things.class);
        RandomWorld.Things second = game.add(entities[1], RandomWorld.Things.class);
        game.tick();
        first.stock[1]++;
        game.tick();
        first.notes.put(1, new ArrayList<>());
        second.stock[0]++;
        game.tick();

        assertThat(game.timeline.changes(entities[0], RandomWorld.Things.class, 0, 9, "stock"))
                .containsExactly(2);
        assertThat(game.timeline.changes(entities[0], RandomWorld.Things.class, 0, 9))
                .containsExactly(2, 3);
        assertThat(game.timeline.changes(entities[1], RandomWorld.Things.class, 0, 9, "notes", "name"))
                .isEmpty();
    }
}
