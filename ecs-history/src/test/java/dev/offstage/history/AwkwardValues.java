package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.SnapshotArray;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Quaternionf;

/** Values that serializers lose or throw on, each with a way to change it and a way to see everything that matters. */
public final class AwkwardValues {
    public static class Holder extends Component {
        Object value;
    }

    /** {@code observe} may use the value up, as drawing from a generator does. */
    record Case<T>(String name, Supplier<T> make, Consumer<T> change, Function<T, Object> observe) {
        @Override
        public String toString() {
            return name;
        }

        @SuppressWarnings("unchecked")
        void changeIt(Object value) {
            change.accept((T) value);
        }

        @SuppressWarnings("unchecked")
        String look(Object value) {
            return String.valueOf(observe.apply((T) value));
        }
    }

    enum Suit {
        CLUBS,
        HEARTS,
        SPADES
    }

    static final class Key {
        int uses;
    }

    static final class Ring {
        Ring next = this;
        int value;
    }

    record Bundle(UUID id, List<Key> keys, Optional<Key> first) {}

    static final class Index {
        final List<Key> keys = new ArrayList<>();
        final ObjectMap<Key, Integer> gdx = new ObjectMap<>();
        final Map<Key, Integer> jdk = new HashMap<>();

        void add(int count) {
            for (int i = 0; i < count; i++) {
                Key key = new Key();
                gdx.put(key, keys.size());
                jdk.put(key, keys.size());
                keys.add(key);
            }
        }
    }

    static final class Recent extends LinkedHashMap<Integer, String> {
        private final int limit;
        String dropped;

        Recent(int limit) {
            super(4, 0.75f, true);
            this.limit = limit;
        }

        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) {
            dropped = size() > limit ? eldest.getValue() : dropped;
            return size() > limit;
        }
    }

    static final class Hand extends ArrayList<Integer> {}

    static final class Scores extends HashMap<Integer, String> {}

    static final class Uses extends ObjectMap<Key, Integer> {
        final List<Key> order = new ArrayList<>();
    }

    private AwkwardValues() {}

    private static <T> Case<T> of(
            String name, Supplier<T> make, Consumer<T> fill, Consumer<T> change, Function<T, Object> observe) {
        Supplier<T> filled = () -> {
            T value = make.get();
            fill.accept(value);
            return value;
        };
        return new Case<>(name, filled, change, observe);
    }

    private static <T extends Collection<Integer>> Case<T> collection(String name, Supplier<T> make) {
        return of(
                name,
                make,
                it -> Collections.addAll(it, 70, 3, 35, 19, 8),
                it -> IntStream.range(100, 160).forEach(it::add),
                it -> {
                    it.add(51);
                    return it;
                });
    }

    private static <T extends Map<Integer, String>> Case<T> map(String name, Supplier<T> make, int size) {
        return of(
                name,
                make,
                it -> {
                    IntStream.range(0, size).forEach(i -> it.put(i * 37, "v" + i));
                    IntStream.range(4, size - 2).forEach(i -> it.remove(i * 37));
                },
                it -> IntStream.range(1000, 1400).forEach(i -> it.put(i, "late")),
                it -> {
                    it.put(18, "probe");
                    return it;
                });
    }

    private static <T extends Random> Case<T> random(String name, Supplier<T> make) {
        return of(
                name, make, Random::nextGaussian, Random::nextGaussian, it -> it.nextGaussian() + " " + it.nextLong());
    }

    private static void count(IntSupplier counter) {
        assertThat(counter.getAsInt()).isNotNegative();
    }

    private static IntSupplier counter() {
        int[] captured = {0};
        return new IntSupplier() {
            @Override
            public int getAsInt() {
                return captured[0]++;
            }
        };
    }

    @SuppressWarnings("JdkObsolete")
    static List<Case<?>> all() {
        return List.of(
                collection("ArrayList", ArrayList::new),
                collection("LinkedList", LinkedList::new),
                collection("ArrayDeque", ArrayDeque::new),
                collection("HashSet that grows", HashSet::new),
                collection("roomy HashSet", () -> new HashSet<>(256)),
                collection("tight HashSet", () -> new HashSet<>(2)),
                collection("LinkedHashSet", LinkedHashSet::new),
                collection("TreeSet", () -> new TreeSet<>(Comparator.<Integer>naturalOrder())),
                collection("PriorityQueue", PriorityQueue::new),
                collection("fastutil set", IntOpenHashSet::new),
                collection("fastutil list", IntArrayList::new),
                map("HashMap that grows", HashMap::new, 6),
                map("tight HashMap", () -> new HashMap<>(2), 3),
                map("HashMap after removals", HashMap::new, 100),
                map("LinkedHashMap", LinkedHashMap::new, 9),
                map("TreeMap", TreeMap::new, 9),
                map("fastutil map after removals", Int2ObjectOpenHashMap::new, 100),
                collection("subclass of ArrayList", Hand::new),
                collection("ConcurrentLinkedQueue", ConcurrentLinkedQueue::new),
                collection("TreeSet in reverse", () -> new TreeSet<>(Collections.<Integer>reverseOrder())),
                map("subclass of HashMap", Scores::new, 6),
                of(
                        "map in access order",
                        () -> new LinkedHashMap<Integer, String>(4, 0.75f, true),
                        it -> List.of(1, 2, 3).forEach(key -> it.put(key, "v")),
                        it -> it.get(2),
                        it -> it.get(1) + it),
                of(
                        "cache that drops its eldest",
                        () -> new Recent(3),
                        it -> List.of(1, 2, 3, 4).forEach(key -> it.put(key, "v" + key)),
                        it -> it.put(5, "late"),
                        it -> it.dropped + it.get(2) + it.put(9, "probe") + it),
                of(
                        "subclass of ObjectMap with identity-hashed keys",
                        Uses::new,
                        it -> IntStream.range(0, 20).forEach(i -> {
                            it.order.add(new Key());
                            it.put(it.order.get(i), i);
                        }),
                        Uses::clear,
                        it -> it.order.stream().map(it::get).toList()),
                of(
                        "Arrays.asList",
                        () -> Arrays.asList("a", null),
                        it -> {},
                        it -> it.set(1, "b"),
                        it -> it.set(0, "c") + it),
                of(
                        "time of day",
                        () -> new Object[] {LocalTime.NOON},
                        it -> {},
                        it -> it[0] = LocalTime.MAX,
                        it -> it[0]),
                random("Random", () -> new Random(1)),
                random("RandomXS128", () -> new RandomXS128(1)),
                of(
                        "fastutil default",
                        Int2IntOpenHashMap::new,
                        it -> it.defaultReturnValue(-7),
                        it -> it.defaultReturnValue(0),
                        it -> it.get(1)),
                of(
                        "EnumMap",
                        () -> new EnumMap<Suit, Integer>(Suit.class),
                        it -> {},
                        it -> it.put(Suit.CLUBS, 1),
                        it -> it.put(Suit.SPADES, 2) + " " + it),
                of("EnumSet", () -> EnumSet.of(Suit.HEARTS), it -> {}, EnumSet::clear, it -> it),
                of("BitSet", BitSet::new, it -> it.set(7), it -> it.set(300), it -> it),
                of("StringBuilder", StringBuilder::new, it -> it.append("\ud800é"), it -> it.append('x'), it -> it),
                of(
                        "iterated Bag",
                        Bag<String>::new,
                        it -> {
                            it.add("a");
                            it.iterator().next();
                        },
                        Bag::clear,
                        it -> it.iterator().next()),
                of("IntBag", IntBag::new, it -> it.add(-4), it -> it.add(5), it -> it),
                of("IntArray", IntArray::new, it -> it.addAll(1, 2, 3), IntArray::pop, it -> it),
                of(
                        "typed Array",
                        () -> new Array<String>(String[]::new),
                        it -> it.add("a"),
                        it -> it.add("b"),
                        it -> it.items[0] + it.size),
                of("SnapshotArray", SnapshotArray<String>::new, it -> it.add("a"), Array::clear, it -> it),
                of("Queue", Queue<Integer>::new, it -> it.addFirst(1), it -> it.addFirst(2), it -> it),
                of(
                        "IntMap",
                        IntMap<String>::new,
                        it -> {
                            it.put(0, "z");
                            it.put(9, "n");
                            it.values().next();
                        },
                        IntMap::clear,
                        it -> it),
                of(
                        "OrderedMap",
                        OrderedMap<Suit, Integer>::new,
                        it -> {
                            it.put(Suit.SPADES, 1);
                            it.put(Suit.CLUBS, 2);
                        },
                        it -> it.remove(Suit.SPADES),
                        it -> it),
                of("Matrix4", Matrix4::new, it -> it.translate(1, 2, 3), Matrix4::idt, it -> Arrays.toString(it.val)),
                of("Quaternionf", Quaternionf::new, it -> it.rotateX(1), Quaternionf::identity, it -> it.x),
                of(
                        "identity-hashed keys",
                        Index::new,
                        it -> it.add(20),
                        it -> it.add(200),
                        it -> it.keys.stream()
                                        .map(key -> it.gdx.get(key) + "=" + it.jdk.get(key))
                                        .toList() + " " + it.gdx.size),
                of(
                        "cycle",
                        Ring::new,
                        it -> {
                            it.next = new Ring();
                            it.next.next = it;
                        },
                        it -> it.next.next = null,
                        it -> it.next.next == it && it.next.value == 0),
                of(
                        "anonymous class",
                        AwkwardValues::counter,
                        AwkwardValues::count,
                        AwkwardValues::count,
                        it -> it.getAsInt()),
                of(
                        "constants",
                        () -> new Object[] {Color.RED, Interpolation.pow2},
                        it -> {},
                        it -> Arrays.fill(it, Color.BLUE),
                        it -> it[0] == Color.RED && it[1] == Interpolation.pow2),
                of(
                        "jagged array",
                        () -> new byte[][] {{-1, 2}, null, {}},
                        it -> {},
                        it -> it[0][0]++,
                        Arrays::deepToString),
                of(
                        "record around mutable values",
                        () -> {
                            Key key = new Key();
                            return new Bundle(new UUID(1, 2), List.of(key), Optional.of(key));
                        },
                        it -> {},
                        it -> it.keys().get(0).uses++,
                        it -> it.id() + " " + it.first().orElseThrow().uses
                                + (it.first().orElseThrow() == it.keys().get(0))));
    }
}
