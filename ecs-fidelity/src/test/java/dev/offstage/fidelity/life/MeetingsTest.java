package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static dev.offstage.fidelity.life.Square.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.utils.IntBag;
import dev.offstage.core.Core;
import dev.offstage.core.Phase;
import dev.offstage.core.StateModel;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Meeting;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.history.save.Saves;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MeetingsTest {
    @ParameterizedTest
    @EnumSource(Level.class)
    void aGrazeAtExactlyTheRadiusIsAMeetingOfOneTick(Level level) {
        Square square = new Square(level);
        square.people(2);
        int room = square.room("room");
        square.person("well", room, 10.5, 7.5);
        square.person("further", room, 10.5, 3.4999999999999);
        square.walkers.send(square.person("ann", room, 0.5, 5.5), room, at(16.5, 5.5), 0.125);
        square.run(200);

        assertThat(square.met()).containsExactly("80 well meets ann", "81 well leaves ann");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void twoWhoSwapRoomsOnOneTickMeetInTheDoorway(Level level) {
        Square square = new Square(level);
        square.people(1);
        int west = square.room("west");
        int east = square.room("east");
        square.door(west, east, 5.5);
        square.walkers.send(square.person("ann", west, 15.5, 5.5), east, at(4.5, 5.5), 0.25);
        square.walkers.send(square.person("bob", east, 4.5, 5.5), west, at(15.5, 5.5), 0.25);
        square.run(25);

        assertThat(square.log)
                .containsExactly("16 ann meets bob", "18 ann ENTERED", "18 bob ENTERED", "21 ann leaves bob");
    }

    @ParameterizedTest
    @CsvSource({"ABSTRACT,ABSTRACT", "ABSTRACT,REAL", "REAL,ABSTRACT", "REAL,REAL"})
    void companionsStayTogetherThroughADoorUntilItShutsBetweenThem(Level westLevel, Level eastLevel) {
        Square square = new Square(Level.ABSTRACT);
        square.people(3);
        int west = square.room("west");
        int east = square.room("east");
        int door = square.door(west, east, 5.5);
        square.rooms.unpinAll();
        square.rooms.pin(west, westLevel);
        square.rooms.pin(east, eastLevel);
        square.walkers.send(square.person("ann", west, 15.5, 5.5), east, at(1, 5.5), 0.25);
        square.walkers.send(square.person("bob", west, 13.5, 5.5), west, at(19, 5.5), 0.25);
        square.run(50);
        square.walkers.setOpen(door, false);
        square.run(10);
        square.walkers.setOpen(door, true);
        square.run(10);

        assertThat(square.met()).containsExactly("1 ann meets bob", "51 ann leaves bob", "61 ann meets bob");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void anEditOnTheTickOfAMeetingComesFirstOrLast(Level level) {
        for (Phase phase : List.of(Phase.EDITS, Phase.ALARMS)) {
            Square square = new Square(level);
            square.people(2);
            int room = square.room("room");
            square.person("well", room, 10.5, 5.5);
            square.walkers.send(square.person("ann", room, 0.5, 5.5), room, at(16.5, 5.5), 0.125);
            square.simulation.on(phase, () -> {
                if (square.simulation.tick() == 64) {
                    square.rooms.setLayout(room, Square.OPEN.with(16, 5, TileGrid.WALL));
                }
            });
            square.run(200);

            assertThat(square.log)
                    .isEqualTo(
                            phase == Phase.EDITS
                                    ? List.of("64 ann FLOOR_CHANGED", "64 ann UNREACHABLE")
                                    : List.of("64 well meets ann", "65 ann FLOOR_CHANGED", "65 ann UNREACHABLE"));
        }
    }

    private static Meeting threeAtOnce(Square square) {
        Meeting meeting = square.people(2);
        int room = square.room("room");
        int ann = square.person("ann", room, 0.5, 10.5);
        int bob = square.person("bob", room, 16.5, 10.5);
        int cat = square.person("cat", room, 8.5, 2.5);
        IntStream.of(cat, bob, ann).forEach(each -> square.walkers.send(each, room, at(8.5, 10.5), 4));
        return meeting;
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void threeAtOnceAreToldInStableIdOrderAndAllAreTogetherByThen(Level level) {
        Square square = new Square(level);
        Meeting meeting = threeAtOnce(square);
        List<Integer> partners = new ArrayList<>();
        meeting.onMeet((a, b) -> partners.add(meeting.partners(b, new IntBag()).size()));
        square.run(9);

        assertThat(square.log).startsWith("2 ann meets bob", "2 ann meets cat", "2 bob meets cat", "2 ann ARRIVED");
        assertThat(partners).containsExactly(2, 2, 2);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aListenerThatDeletesOneOfThePairEndsAllItsMeetings(Level level) {
        Square square = new Square(level);
        List<Integer> later = new ArrayList<>();
        Meeting meeting = threeAtOnce(square);
        meeting.onMeet((a, b) -> {
                    if (square.met().size() == 1) {
                        square.world.delete(b);
                    }
                })
                .onMeet((a, b) -> later.add(b));
        square.run(3);
        square.person("heir", square.rooms.find("room"), 19, 19);
        square.run(3);

        assertThat(square.log).containsExactly("2 ann meets bob", "2 ann meets cat", "2 ann ARRIVED", "2 cat ARRIVED");
        assertThat(later).hasSize(1);
        assertThat(meeting.partners(later.get(0), new IntBag()).size()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void twoPartWhenOneLosesItsKindOrItsPlace(Level level) {
        Square square = new Square(level);
        Meeting meeting = square.people(2);
        int room = square.room("room");
        int ann = square.person("ann", room, 1, 1);
        int bob = square.person("bob", room, 2, 1);
        square.run(1);
        assertThat(meeting.areTogether(bob, ann)).isTrue();
        square.world.getMapper(Square.Person.class).remove(bob);
        square.run(1);
        square.world.getMapper(Square.Person.class).create(bob);
        square.run(1);
        square.rooms.leave(ann);
        square.run(5);

        assertThat(square.log)
                .containsExactly("1 ann meets bob", "2 ann leaves bob", "3 ann meets bob", "4 ann leaves bob");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void flightsMeetWalkersAndAreFoundNearAPoint(Level level) {
        Square square = new Square(level, Fidelity.builder().motion(new Ballistics()));
        square.people(1);
        List<String> sparks = new ArrayList<>();
        square.meetings
                .betweenLight("sparks", Aspect.all(Square.Person.class), cargo -> cargo == 7, 1)
                .onMeet((person, spark) ->
                        sparks.add(square.simulation.tick() + (square.walkers.hasPlace(person) ? " ann" : " arrow")));
        int room = square.rooms.create("room", Layout.builder(20, 20).build(), Square.OPEN);
        int ann = square.person("ann", room, 16.5, 5.5);
        int arrow = square.named("arrow");
        square.walkers.send(ann, room, at(0.5, 5.5), 0.25);
        Body shot = new Body().at(at(0.4, 5.5)).velocity(at(30, 0));
        square.flights.launch(arrow, room, shot);
        int spark = square.flights.launchLight(room, shot, 100, 7);
        int other = square.flights.launchLight(room, shot, 100, 8);

        square.run(10);
        assertThat(Square.array(square.meetings.near(room, at(5, 5), 1, new IntBag())))
                .containsExactly(arrow, spark, other);
        assertThat(Square.array(square.meetings.near(room, at(14, 7.5), 2, new IntBag())))
                .containsExactly(ann);
        square.run(20);

        assertThat(square.met()).containsExactly("21 ann meets arrow", "23 ann leaves arrow");
        assertThat(sparks).containsExactly("1 arrow", "21 ann");
    }

    @Test
    void whatIsNearIsFoundThroughOpenDoors() {
        Square square = new Square(Level.ABSTRACT);
        int west = square.room("west");
        int east = square.room("east");
        int door = square.door(west, east, 5.5);
        int ann = square.person("ann", east, 1, 5.5);
        square.rooms.join(square.named("placeless"), west);

        assertThat(Square.array(square.meetings.near(west, at(18, 5.5), 3, new IntBag())))
                .containsExactly(ann);
        assertThat(square.meetings.near(west, at(18, 5.5), 2.9, new IntBag()).size())
                .isZero();
        square.walkers.setOpen(door, false);
        assertThat(square.meetings.near(west, at(18, 5.5), 100, new IntBag()).size())
                .isZero();
    }

    @Test
    void aLongWalkSideBySideCostsNothingOnTheWay() {
        Square square = new Square(Level.ABSTRACT);
        square.people(2);
        int room = square.room("room");
        square.walkers.send(square.person("ann", room, 0.5, 5.5), room, at(19.5, 5.5), 1e-6);
        square.walkers.send(square.person("bob", room, 0.5, 6.5), room, at(10.5, 6.5), 1e-6);

        assertThat(square.simulation.advance(20_000_000).skipped()).isGreaterThan(19_999_980);
        assertThat(square.met()).containsExactly("1 ann meets bob", "11732051 ann leaves bob");
    }

    @Test
    void aMeetingThatIsDeclaredLateFindsThoseWhoAreThere() {
        Square square = new Square(Level.ABSTRACT);
        int room = square.room("room");
        square.person("ann", room, 1, 1);
        square.person("bob", room, 2, 1);
        square.run(500);
        square.people(2);
        square.run(1);

        assertThat(square.log).containsExactly("501 ann meets bob");
    }

    @Test
    void tooManyPairsInARoomAreRefusedUntilTheyAreFewer() {
        Square square = new Square(Level.ABSTRACT);
        square.people(0.5);
        int room = square.room("hall");
        int last = IntStream.range(0, 1449)
                .map(i -> square.person("guest", room, i, 0))
                .max()
                .orElseThrow();

        refused(() -> square.run(1), "Room hall has 1449");
        square.walkers.put(last, square.room("porch"), at(0, 0));
        square.person("ann", square.rooms.find("porch"), 0, 0);
        square.run(1);

        assertThat(square.log).containsExactly("2 guest meets ann");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aTickWithTooManyPairsLosesNothingElse(Level level) {
        Square square = new Square(level);
        square.people(0.5);
        int hall = square.room("hall");
        int porch = square.room("porch");
        int well = square.person("well", porch, 3, 0.5);
        square.walkers.send(square.person("ann", porch, 0.5, 0.5), porch, at(2.5, 0.5), 1);
        square.simulation.alarm("bell", entity -> square.log.add("bell")).set(well, 2);
        square.run(1);
        IntStream.range(0, 1449).forEach(i -> square.person("guest", hall, i, 0));

        refused(() -> square.run(1), "Room hall has 1449");
        refused(() -> square.run(1), "Room hall has 1449");
        square.rooms.remove(hall);
        square.run(1);

        assertThat(square.log).containsExactly("2 ann ARRIVED", "bell", "4 well meets ann");
    }

    public static final class Sprite extends Component {}

    @Test
    void anAspectThatNamesAFacetsComponentIsRefused() {
        Facet sprite = Facet.of(Levels.only(Level.REAL), Aspect.all(Square.Person.class), Sprite.class);
        Meetings meetings = new Square(Level.REAL, Fidelity.builder().facet(sprite)).meetings;

        refused(() -> meetings.between("seen", Aspect.all(Sprite.class), Aspect.all(), 1), "names Sprite");
        refused(() -> meetings.between("seen", Aspect.all(), Aspect.one(Sprite.class), 1), "names Sprite");
        refused(() -> meetings.betweenLight("seen", Aspect.exclude(Sprite.class), cargo -> true, 1), "names Sprite");
    }

    @Test
    void misuseIsRefused() {
        Square square = new Square(Level.ABSTRACT);
        square.people(1);

        refused(() -> square.people(2), "cannot be told from");
        refused(() -> square.meetings.between("other", Aspect.all(), Aspect.all(), -1), "radius");
        refused(() -> square.meetings.near(square.room("room"), at(0, 0), Double.NaN, new IntBag()), "radius");
        IntStream.range(1, 32).forEach(i -> square.meetings.between("rule " + i, Aspect.all(), Aspect.all(), 1));
        refused(() -> square.meetings.between("one more", Aspect.all(), Aspect.all(), 1), "at most 32");
    }

    /** Keeps a meeting in a field, as games do. */
    static final class Inn extends BaseSystem {
        Meetings meetings;
        Meeting toast;
        int toasts;

        @Override
        protected void initialize() {
            toast = meetings.between("toast", Aspect.all(Square.Person.class), Aspect.all(Square.Person.class), 2)
                    .onMeet((a, b) -> toasts++);
        }

        @Override
        protected void processSystem() {}
    }

    private static Square inn() {
        return new Square(
                Level.ABSTRACT,
                Fidelity.builder(),
                Core.builder().state(StateModel::trackSystems).build(),
                builder -> builder.with(new Inn()));
    }

    @Test
    void thoseWhoAreTogetherInASaveDoNotMeetAgain() {
        Square square = inn();
        int room = square.room("room");
        int ann = square.person("ann", room, 1, 1);
        int bob = square.person("bob", room, 2, 1);
        square.run(1);
        Saves saves = Saves.builder("inn").build();
        Square loaded = inn();

        assertThat(saves.read(saves.capture(square.world).toBytes())
                        .restore(loaded.world)
                        .notes())
                .isEmpty();

        assertThat(loaded.world.getSystem(Inn.class).toast.areTogether(ann, bob))
                .isTrue();
        loaded.run(5);
        assertThat(loaded.world.getSystem(Inn.class).toasts).isEqualTo(1);
    }
}
