package dev.offstage.fidelity;

import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.utils.IntBag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RosterTest {
    private record Place(int room, boolean flying) {}

    private final Range range = new Range();
    private final List<Integer> rooms = new ArrayList<>();

    /** In the order of creation, which is that of stable ids. */
    private final Map<Integer, Place> places = new LinkedHashMap<>();

    /** There are more rooms than inboxes, and they are seldom asked about, so flights leave lists of every kind. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void roomsListWhatIsInThemHoweverSeldomTheyAreAsked(long seed) {
        Random random = new Random(seed);
        IntStream.range(0, 150).forEach(i -> rooms.add(range.room("room " + i, empty())));
        for (int step = 0; step < 30_000; step++) {
            int room = rooms.get(random.nextInt(rooms.size()));
            int roll = random.nextInt(1000);
            if (roll < 400 || places.isEmpty()) {
                put(range.world.create(), new Place(room, roll % 4 > 0));
            } else if (roll < 650) {
                put(anyEntity(random), new Place(room, roll % 4 > 0));
            } else if (roll < 950) {
                int entity = anyEntity(random);
                range.world.delete(entity);
                places.remove(entity);
            } else if (roll < 975) {
                range.run(1);
            } else if (roll < 995) {
                check(room);
            } else {
                range.rooms.remove(room);
                places.values().removeIf(place -> place.room == room);
                rooms.set(rooms.indexOf(room), range.room("new room " + step, empty()));
            }
        }
        assertThat(places).hasSizeGreaterThan(1000);
        rooms.forEach(this::check);
        places.forEach((entity, place) -> assertThat(range.rooms.roomOf(entity)).isEqualTo(place.room));
    }

    private int anyEntity(Random random) {
        return places.keySet().stream()
                .skip(random.nextInt(places.size()))
                .findFirst()
                .orElseThrow();
    }

    private void put(int entity, Place place) {
        if (place.flying) {
            range.flights.launch(entity, place.room, shot().velocity(1, 0));
        } else {
            range.rooms.join(entity, place.room);
        }
        places.put(entity, place);
    }

    private void check(int room) {
        assertThat(ids(range.flights.in(room, new IntBag()))).isEqualTo(expected(new Place(room, true)::equals));
        assertThat(ids(range.rooms.entities(room, new IntBag()))).isEqualTo(expected(place -> place.room == room));
    }

    private List<Integer> expected(Predicate<Place> wanted) {
        return places.keySet().stream()
                .filter(entity -> wanted.test(places.get(entity)))
                .toList();
    }

    private static List<Integer> ids(IntBag bag) {
        return Arrays.stream(bag.getData(), 0, bag.size()).boxed().toList();
    }
}
