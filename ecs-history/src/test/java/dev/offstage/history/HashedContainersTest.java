package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.Pool;
import dev.offstage.history.AwkwardValues.Holder;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sets and maps behave after a rewind, in a copy and after a load as they did when they were recorded. */
public class HashedContainersTest {
    /** Leads back to the club that holds it, and hashes and sorts by that too. */
    static final class Fan implements Comparable<Fan> {
        Club club;
        String name;

        @Override
        public int hashCode() {
            return name.hashCode() + club.motto.hashCode();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Fan fan && fan.name.equals(name);
        }

        @Override
        public int compareTo(Fan other) {
            return name.compareTo(other.name) * (club.motto.length() - 3);
        }
    }

    static final class Club {
        Object fans;
        String motto = "up";
        final List<Fan> roll = new ArrayList<>();

        @SuppressWarnings("unchecked")
        void enrol() {
            if (fans instanceof ObjectSet<?> set) {
                roll.forEach(((ObjectSet<Fan>) set)::add);
            } else if (fans instanceof Map<?, ?> map) {
                roll.forEach(fan -> ((Map<Fan, String>) map).put(fan, fan.name));
            } else {
                ((Collection<Fan>) fans).addAll(roll);
            }
        }

        void dismiss() {
            if (fans instanceof ObjectSet<?> set) {
                set.clear();
            } else {
                keys().clear();
            }
        }

        private Collection<?> keys() {
            return fans instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) fans;
        }

        @SuppressWarnings("unchecked")
        List<String> found() {
            return roll.stream()
                    .filter(fan -> fans instanceof ObjectSet<?> set
                            ? ((ObjectSet<Fan>) set).contains(fan)
                            : keys().contains(fan))
                    .map(fan -> fan.name)
                    .toList();
        }
    }

    static final class FanSet extends HashSet<Fan> {}

    static final class Box implements Pool.Poolable {
        Object content;

        @Override
        public void reset() {}
    }

    private final Game game = new Game();
    private final int entity = game.world.create();

    @TempDir
    Path folder;

    private Object loaded(Class<?>... allowed) {
        Saves saves = Saves.builder("hashed").allow(allowed).build();
        saves.save(game.world, folder.resolve("a.sav"));
        Game other = new Game();
        saves.load(other.world, folder.resolve("a.sav"));
        return other.get(entity, Holder.class).value;
    }

    static Stream<Object> containers() {
        return Stream.of(
                new HashSet<>(),
                new HashMap<>(),
                new LinkedHashSet<>(),
                new LinkedHashMap<>(),
                new TreeSet<>(),
                new TreeMap<>(),
                new FanSet(),
                new ObjectSet<>());
    }

    @ParameterizedTest
    @MethodSource("containers")
    void keysThatChangeAndHashByTheirHolderAreFound(Object container) {
        Club club = new Club();
        club.fans = container;
        for (String name : List.of("a", "b", "c")) {
            Fan fan = new Fan();
            fan.club = club;
            fan.name = name;
            club.roll.add(fan);
        }
        club.enrol();
        game.add(entity, Holder.class).value = club.roll.get(0);
        game.tick();
        club.dismiss();
        club.motto = "onward";
        club.roll.get(0).name = "z";
        club.enrol();
        game.tick();

        assertThat(((Fan) game.timeline.valueAt(entity, Holder.class, 1).value).club.found())
                .containsExactly("a", "b", "c");
        assertThat(((Fan) loaded(Fan.class, container.getClass())).club.found()).containsExactly("z", "b", "c");
        game.timeline.seek(1);
        assertThat(club.found()).containsExactly("a", "b", "c");
        game.timeline.seek(2);
        assertThat(club.found()).containsExactly("z", "b", "c");
    }

    /** What the first keys put into an empty table make of it. */
    @SuppressWarnings("unchecked")
    private static String firstUse(Object table, int keys, boolean inBulk) {
        Map<Integer, Integer> entries = new LinkedHashMap<>();
        new Random(keys).ints(keys, 0, 999).forEach(key -> entries.put(key, 0));
        if (table instanceof Set<?> set) {
            ((Set<Integer>) set).addAll(entries.keySet());
        } else if (inBulk) {
            ((Map<Integer, Integer>) table).putAll(entries);
        } else {
            entries.forEach(((Map<Integer, Integer>) table)::put);
        }
        return table.toString();
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1, 2, 4, 16, 64, 1000})
    void aTableThatIsStillEmptyKeepsTheCapacityThatItWasMadeWith(int capacity) {
        for (Supplier<Object> make : List.<Supplier<Object>>of(
                () -> capacity < 0 ? new HashMap<>() : new HashMap<>(capacity),
                () -> capacity < 0 ? new HashSet<>() : new HashSet<>(capacity))) {
            for (int use = 0; use < 6; use++) {
                int keys = List.of(2, 5, 12).get(use / 2);
                boolean inBulk = use % 2 == 0;
                String expected = firstUse(make.get(), keys, inBulk);
                Object table = make.get();
                game.add(entity, Holder.class).value = table;
                game.tick(2);
                assertThat(firstUse(loaded(), keys, inBulk)).isEqualTo(expected);
                firstUse(table, 99, false);
                game.tick();
                game.timeline.step(-1);
                assertThat(firstUse(table, keys, inBulk)).isEqualTo(expected);
            }
        }
    }

    static Stream<Object> tolerant() {
        return Stream.of(
                Collections.emptyMap(),
                Collections.emptySet(),
                Collections.emptyList(),
                Collections.singletonMap(null, null),
                Collections.singleton(null),
                Collections.singletonList(null));
    }

    @ParameterizedTest
    @MethodSource("tolerant")
    void theEmptyAndSingletonCollectionsStayWhatTheyAre(Object collection) {
        Box box = new Box();
        box.content = collection;
        game.add(entity, Holder.class).value = box;
        game.tick();
        Object copy = game.timeline.valueAt(entity, Holder.class, 1).value;
        Object loaded = loaded(Box.class);
        game.world.delete(entity);
        game.tick();
        game.timeline.seek(1);

        for (Object back : List.of(copy, loaded, game.get(entity, Holder.class).value)) {
            assertThat(((Box) back).content).hasSameClassAs(collection).isEqualTo(collection);
        }
    }
}
