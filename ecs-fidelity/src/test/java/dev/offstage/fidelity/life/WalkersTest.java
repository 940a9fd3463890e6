package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static dev.offstage.fidelity.life.Square.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.Component;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Resident;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.junit.jupiter.api.Test;

class WalkersTest {
    private final Square square = new Square(Level.ABSTRACT);
    private final Walkers walkers = square.walkers;
    private final int west = square.room("west");
    private final int east = square.room("east");
    private final int door = square.door(west, east, 5.5);
    private final int ann = square.person("ann", west, 10.5, 5.5);

    @Test
    void aWalkersPlaceAndArrivalAreKnownAsItSetsOut() {
        assertThat(walkers.send(ann, east, at(4.5, 5.5), 0.25)).isTrue();

        Vector2d place = new Vector2d();
        assertThat(walkers.arrivalTick(ann)).isEqualTo(56);
        assertThat(walkers.positionAt(ann, 2.5, place)).isEqualTo(west);
        assertThat(place).isEqualTo(at(11.125, 5.5));
        assertThat(walkers.positionAt(ann, 40, place)).isEqualTo(east);
        assertThat(place).isEqualTo(at(0.5, 5.5));
        assertThat(walkers.velocity(ann, place)).isEqualTo(at(0.25, 0));
        assertThat(walkers.pathRooms(ann)).containsExactly(west, east);
        assertThat(walkers.path(ann))
                .containsExactly(
                        List.of(at(10.5, 5.5), at(18.5, 5.5), at(20, 5.5)),
                        List.of(at(0, 5.5), at(1.5, 5.5), at(4.5, 5.5)));

        square.run(100);

        assertThat(square.log).containsExactly("38 ann ENTERED", "56 ann ARRIVED");
        assertThat(square.rooms.roomOf(ann)).isEqualTo(east);
        assertThat(square.position(ann)).isEqualTo(at(4.5, 5.5));
        assertThat(walkers.arrivalTick(ann)).isEqualTo(-1);
        assertThat(walkers.path(ann)).isEmpty();
        assertThat(walkers.positionAt(ann, 2.5, place)).isEqualTo(west);
        assertThat(square.rooms.neighbours(west)).containsExactly(east);
    }

    @Test
    void speedAndGoalCanChangeOnTheWay() {
        walkers.send(ann, east, at(4.5, 5.5), 0.25);
        square.run(8);
        walkers.setSpeed(ann, 1);
        assertThat(walkers.arrivalTick(ann)).isEqualTo(20);
        square.run(3);
        walkers.stop(ann);
        square.run(30);
        assertThat(square.position(ann)).isEqualTo(at(15.5, 5.5));

        walkers.send(ann, west, at(15.5, 1.5));
        square.run(10);

        assertThat(square.log).containsExactly("45 ann ARRIVED");
    }

    @Test
    void oneWhoIsSentAnewOnEveryTickStillGetsThere() {
        walkers.setSpeed(ann, 0.07);
        for (int tick = 0; tick < 400 && !square.position(ann).equals(at(7.25, 15.75)); tick++) {
            walkers.send(ann, east, at(7.25, 15.75));
            square.run(1);
        }
        assertThat(square.position(ann)).isEqualTo(at(7.25, 15.75));
    }

    @Test
    void aFastWalkerCrossesSeveralRoomsInATick() {
        int far = square.room("far");
        square.door(east, far, 5.5);
        walkers.send(ann, far, at(4.5, 5.5), 1000);
        square.run(2);

        assertThat(square.log).containsExactly("1 ann ENTERED", "1 ann ARRIVED");
        assertThat(square.rooms.roomOf(ann)).isEqualTo(far);
    }

    @Test
    void anEditAheadReplansFromWhereItStands() {
        int idle = square.person("idle", west, 1.5, 1.5);
        walkers.send(idle, west, at(1.5, 19.5), 0.1);
        walkers.send(ann, east, at(4.5, 5.5), 0.25);
        square.run(8);

        square.rooms.setLayout(east, TileGrid.of(1, 20, 20, (column, row) -> column == 2 ? 5 : 1));

        assertThat(square.position(ann)).isEqualTo(at(12.5, 5.5));
        assertThat(walkers.arrivalTick(ann)).isEqualTo(56 + 16);
        square.run(70);
        assertThat(square.log).containsExactly("9 ann FLOOR_CHANGED", "38 ann ENTERED", "72 ann ARRIVED");
    }

    @Test
    void aGoalThatCannotBeReachedIsTold() {
        square.rooms.setLayout(east, Square.OPEN.with(4, 5, TileGrid.WALL));

        assertThat(walkers.send(ann, east, at(4.5, 5.5), 1)).isFalse();
        square.run(1);
        assertThat(walkers.send(ann, east, at(25, 5.5))).isFalse();
        assertThat(walkers.send(ann, west, at(10.5, 5.5)))
                .as("the refusal is withdrawn")
                .isTrue();
        square.run(2);

        assertThat(square.log).containsExactly("1 ann UNREACHABLE", "2 ann ARRIVED");
    }

    @Test
    void aDoorThatShutsSendsWalkersRoundOrStopsThem() {
        int back = square.door(west, east, 15.5);
        walkers.send(ann, east, at(4.5, 5.5), 0.25);
        walkers.setOpen(back, false);
        walkers.setOpen(back, true);
        square.run(4);

        walkers.setOpen(door, false);
        assertThat(walkers.path(ann).get(1).get(0)).isEqualTo(at(0, 15.5));
        square.run(4);
        square.world.delete(back);
        square.run(100);

        assertThat(square.log).containsExactly("5 ann DOOR_SHUT", "9 ann DOOR_SHUT", "9 ann UNREACHABLE");
        assertThat(walkers.isWalking(ann)).isFalse();
    }

    @Test
    void aDoorThatIsWalledUpIsOfNoUseFromEitherSide() {
        square.rooms.setLayout(east, Square.OPEN.with(0, 5, TileGrid.WALL));

        assertThat(walkers.send(ann, east, at(4.5, 5.5), 1)).isFalse();
        assertThat(walkers.send(square.person("bob", east, 4.5, 5.5), west, at(4.5, 5.5), 1))
                .isFalse();
        assertThat(walkers.send(square.person("caught", east, 0.5, 5.5), east, at(4.5, 5.5), 1))
                .isTrue();
    }

    @Test
    void aRemovedRoomTakesItsDoorsAndWalkersAndTellsThoseOnTheirWay() {
        int bob = square.person("bob", east, 4.5, 5.5);
        walkers.send(ann, east, at(4.5, 5.5), 0.25);
        square.run(4);

        square.rooms.remove(east);
        square.run(100);

        assertThat(square.log).containsExactly("5 ann ROOM_REMOVED", "5 ann UNREACHABLE");
        assertThat(square.position(ann)).isEqualTo(at(11.5, 5.5));
        assertThat(square.simulation.isAlive(bob) || square.simulation.isAlive(door))
                .isFalse();
    }

    @Test
    void aPlaceGoesWithTheRoom() {
        square.rooms.join(ann, west);
        assertThat(walkers.hasPlace(ann)).isTrue();
        walkers.send(ann, east, at(4.5, 5.5), 1);
        square.rooms.join(ann, east);
        assertThat(walkers.hasPlace(ann)).isFalse();

        walkers.put(ann, west, at(1, 1));
        walkers.send(ann, east, at(4.5, 5.5), 1);
        square.world.getMapper(Resident.class).remove(ann);
        square.run(50);

        assertThat(walkers.hasPlace(ann)).isFalse();
        assertThat(square.log).isEmpty();
    }

    @Derived
    public static final class Sprite extends Component {}

    @Test
    void aWalkerGetsItsFacetsAsItComesIntoView() {
        List<Vector2d> attachedAt = new ArrayList<>();
        Square[] made = new Square[1];
        Facet sprites = Facet.of(Levels.only(Level.REAL), Aspect.all(Square.Person.class), Sprite.class)
                .onAttach(entity -> attachedAt.add(made[0].position(entity)));
        Square watched = new Square(Level.ABSTRACT, Fidelity.builder().facet(sprites));
        made[0] = watched;
        int from = watched.room("from");
        int to = watched.room("to");
        watched.door(from, to, 5.5);
        watched.rooms.unpinAll();
        watched.rooms.focus(to);

        watched.walkers.send(watched.person("ann", from, 18.5, 5.5), to, at(4.5, 5.5), 1);
        watched.run(10);

        assertThat(attachedAt).containsExactly(at(0.5, 5.5));
    }

    @Test
    void misuseIsRefused() {
        refused(() -> square.rooms.layout(square.rooms.create("cellar"), TileGrid.class), "Give it one with");
        int nowhere = square.named("nowhere");
        int bare = square.rooms.create("bare");
        long digest = square.simulation.digest();

        refused(() -> walkers.send(nowhere, east, at(1, 1), 1), "Walkers.put");
        refused(() -> walkers.send(ann, east, at(1, 1)), "no speed yet");
        refused(() -> walkers.send(ann, east, at(1, 1), 0), "Walkers.stop");
        refused(() -> walkers.send(ann, east, at(Double.NaN, 1), 1), "NaN");
        refused(() -> walkers.send(ann, bare, at(1, 1), 1), "no floor");
        refused(() -> walkers.send(ann, ann, at(1, 1), 1), "not a room");
        refused(() -> walkers.put(west, ann, at(1, 1)), "it is a room");
        refused(() -> walkers.put(nowhere, west, at(1e10, 1)), "1e9");
        refused(() -> walkers.position(-1, new Vector2d()), "no place");
        refused(() -> walkers.positionAt(ann, Double.NaN, new Vector2d()), "NaN");
        refused(() -> walkers.setOpen(ann, false), "not a door");
        refused(() -> walkers.door(west, at(1, 1), east, at(1, Double.POSITIVE_INFINITY)), "Infinity");

        assertThat(square.simulation.digest()).isEqualTo(digest);
    }
}
