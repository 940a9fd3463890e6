package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static dev.offstage.fidelity.life.Square.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.PathFinder;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.junit.jupiter.api.Test;

class QuestionsTest {
    private final Square square = new Square(Level.ABSTRACT);
    private final Walkers walkers = square.walkers;

    @Test
    void askingChangesNothing() {
        int room = square.room("room");
        int ann = square.person("ann", room, 0.5, 0.5);
        long digest = square.simulation.digest();

        assertThat(walkers.canReach(ann, room, at(10.5, 0.5))).isTrue();
        assertThat(walkers.canReach(ann, room, at(25, 0.5))).isFalse();
        assertThat(walkers.ticksTo(ann, room, at(10.5, 0.5), 0.25)).isEqualTo(40);
        assertThat(walkers.ticksTo(ann, square.rooms.find("room"), at(-1, 0), 1))
                .isEqualTo(-1);
        assertThat(square.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void sendingAgainNeverDelays() {
        TileGrid marsh = TileGrid.parse(1, "...\n.9.\n9..\n.9.");
        int room = square.rooms.create("marsh", marsh);
        int ann = square.person("ann", room, 0.5, 0.5);
        walkers.send(ann, room, marsh.centre(2, 3), 0.03);

        for (long arrival = walkers.arrivalTick(ann); walkers.isWalking(ann); square.run(1)) {
            long asked = walkers.ticksTo(ann, room, marsh.centre(2, 3));
            walkers.send(ann, room, marsh.centre(2, 3));
            assertThat(walkers.arrivalTick(ann))
                    .isLessThanOrEqualTo(arrival)
                    .isEqualTo(square.simulation.tick() + asked);
            arrival = walkers.arrivalTick(ann);
        }
    }

    @Test
    void theNearestIsByTravelTimeAndTheOlderOfEquals() {
        int west =
                square.rooms.create("west", TileGrid.of(1, 20, 20, (column, row) -> column == 15 && row < 19 ? 0 : 1));
        int east = square.room("east");
        int door = square.door(west, east, 0.5);
        int ann = square.person("ann", west, 16.5, 0.5);
        int behindWall = square.person("behind the wall", west, 14.5, 0.5);
        int older = square.person("older", east, 4.5, 0.5);
        int younger = square.person("younger", west, 16.5, 8.5);
        walkers.setSpeed(ann, 1);

        assertThat(walkers.nearest(ann, stall -> true)).isEqualTo(older);
        walkers.setRule(door, DoorRule.NONE.withDelay(1));
        assertThat(walkers.nearest(ann, stall -> true)).isEqualTo(younger);
        assertThat(walkers.nearest(ann, stall -> stall == behindWall)).isEqualTo(behindWall);
        assertThat(walkers.nearest(ann, 2, stall -> true)).isEqualTo(behindWall);
        walkers.setOpen(door, false);
        assertThat(walkers.nearest(ann, stall -> stall == older)).isEqualTo(-1);
    }

    @Test
    void aWalkerStopsBesideAChestOnASolidTileAndAimsAtTheChestAgainAfterAnEdit() {
        TileGrid floor = Square.OPEN.with(10, 5, TileGrid.WALL);
        int room = square.rooms.create("room", floor);
        int chest = square.person("chest", room, 10.5, 5.5);
        int ann = square.person("ann", room, 0.5, 5.5);
        walkers.setSpeed(ann, 1);
        assertThat(walkers.canReach(ann, room, at(10.5, 5.5))).isFalse();
        assertThat(walkers.ticksToWithin(ann, room, at(10.5, 5.5), 0.9)).isEqualTo(-1);

        assertThat(walkers.sendWithin(ann, chest, 1)).isTrue();
        assertThat(walkers.arrivalTick(ann)).isEqualTo(9);
        square.rooms.setLayout(room, floor.with(9, 5, TileGrid.WALL).with(10, 4, TileGrid.WALL));
        square.run(20);

        assertThat(square.position(ann)).isEqualTo(at(10.5, 6.5));
        assertThat(walkers.ticksToWithin(ann, room, at(10.5, 5.5), 1)).isEqualTo(1);
    }

    private record Straight() implements PathFinder<String> {
        @Override
        public Class<String> layoutType() {
            return String.class;
        }

        @Override
        public List<Vector2d> find(String floor, Vector2dc from, Vector2dc to) {
            return List.of();
        }
    }

    @Test
    void anyFindersWayIsCutShortAtTheDistance() {
        Square plain = new Square(Level.ABSTRACT, Fidelity.builder().pathFinder(new Straight()));
        int room = plain.rooms.create("room", "floor");
        int ann = plain.person("ann", room, 0, 0);
        plain.walkers.setSpeed(ann, 1);
        plain.walkers.sendWithin(ann, room, at(6, 8), 5);
        plain.run(6);

        assertThat(plain.position(ann).distance(6, 8)).isBetween(5 - 1e-6, 5.0);
    }

    @Test
    void misuseIsRefusedAndLeavesSearchesWorking() {
        int room = square.room("room");
        int ann = square.person("ann", room, 1, 1);
        int bob = square.person("bob", room, 5, 5);
        refused(() -> walkers.nearest(ann, other -> true), "no speed");
        walkers.setSpeed(ann, 1);
        refused(() -> walkers.sendWithin(ann, bob, -1), "distance");
        refused(() -> walkers.sendWithin(ann, square.named("nowhere"), 1), "no place");
        refused(() -> walkers.nearest(ann, other -> walkers.canReach(other, room, at(2, 2))), "while another runs");

        assertThat(walkers.nearest(ann, other -> true)).isEqualTo(bob);
    }
}
