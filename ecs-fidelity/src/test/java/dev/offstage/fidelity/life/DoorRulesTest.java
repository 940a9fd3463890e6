package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static dev.offstage.fidelity.life.Square.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.junit.jupiter.api.Test;

/** Three rooms in a row, and a door in each wall at y = 5.5. The first wall has a second one, 12 further down. */
class DoorRulesTest {
    private static final long VILLAGERS = 1;
    private static final long GUARDS = 2;

    private final Square square = new Square(Level.ABSTRACT, Fidelity.builder(), new History());
    private final Walkers walkers = square.walkers;
    private final int woods = square.room("woods");
    private final int town = square.room("town");
    private final int house = square.room("house");
    private final int gate = square.door(woods, town, 5.5);
    private final int gap = square.door(woods, town, 17.5);
    private final int porch = square.door(town, house, 5.5);
    private final int ann = square.person("ann", woods, 10.5, 5.5);

    /** Through the gate that is 20 long. */
    private boolean sendToTown(int walker, double speed) {
        return walkers.send(walker, town, at(10.5, 5.5), speed);
    }

    private double doorTaken(int walker) {
        List<Vector2dc> line = walkers.path(walker).get(0);
        return line.get(line.size() - 1).y();
    }

    @Test
    void aLockAdmitsOnlyThoseWithOneOfItsKeys() {
        int wolf = square.person("wolf", woods, 10.5, 5.5);
        walkers.setKeys(ann, 77, GUARDS, 77);
        walkers.setRule(gate, DoorRule.NONE.lockedTo(VILLAGERS, GUARDS));
        sendToTown(ann, 1);
        sendToTown(wolf, 1);

        assertThat(walkers.keys(ann)).containsExactly(GUARDS, 77);
        assertThat(doorTaken(ann)).isEqualTo(5.5);
        assertThat(doorTaken(wolf)).isEqualTo(17.5);

        walkers.setRule(gap, DoorRule.NONE.lockedTo());
        square.run(20);
        assertThat(square.log)
                .containsExactly("1 wolf DOOR_SHUT", "1 wolf UNREACHABLE", "10 ann ENTERED", "20 ann ARRIVED");
    }

    @Test
    void aOneWayDoorTurnsBackOnlyThoseWhoGoAgainstIt() {
        int bob = square.person("bob", house, 10.5, 5.5);
        walkers.send(ann, house, at(10.5, 5.5), 1);
        sendToTown(bob, 1);

        walkers.setRule(porch, DoorRule.NONE.oneWay());
        square.run(1);
        assertThat(square.log).containsExactly("1 bob DOOR_SHUT", "1 bob UNREACHABLE");

        walkers.setRule(porch, walkers.rule(porch).oneWayBack());
        assertThat(walkers.isWalking(ann)).isFalse();
        assertThat(sendToTown(bob, 1)).isTrue();
        assertThat(walkers.rule(porch).bothWays()).isEqualTo(DoorRule.NONE);
    }

    @Test
    void oneWhoLosesAKeyLooksForAnotherWay() {
        walkers.setRule(gate, DoorRule.NONE.lockedTo(VILLAGERS));
        walkers.setKeys(ann, VILLAGERS, GUARDS);
        sendToTown(ann, 0.5);
        walkers.setKeys(ann, VILLAGERS);
        square.run(1);
        walkers.setKeys(ann);
        square.run(1);

        assertThat(square.log).containsExactly("2 ann DOOR_SHUT");
        assertThat(doorTaken(ann)).isEqualTo(17.5);
    }

    @Test
    void aCostIsQuickerForTheQuickAndADelayIsTheSameForAll() {
        walkers.setOpen(gap, false);
        walkers.setRule(gate, DoorRule.NONE.withCost(4));
        assertThat(walkers.ticksTo(ann, town, at(10.5, 5.5), 0.5)).isEqualTo(48);
        assertThat(walkers.ticksTo(ann, town, at(10.5, 5.5), 2)).isEqualTo(12);

        walkers.setRule(gate, DoorRule.NONE.withDelay(8));
        assertThat(walkers.ticksTo(ann, town, at(10.5, 5.5), 0.5)).isEqualTo(48);
        assertThat(walkers.ticksTo(ann, town, at(10.5, 5.5), 2)).isEqualTo(18);
    }

    @Test
    void theSlowWaitAtADelayThatTheQuickGoRound() {
        int bob = square.person("bob", woods, 10.5, 5.5);
        walkers.setRule(gate, DoorRule.NONE.withDelay(20));
        sendToTown(ann, 0.25);
        sendToTown(bob, 2);

        assertThat(doorTaken(ann)).isEqualTo(5.5);
        assertThat(doorTaken(bob)).isEqualTo(17.5);
    }

    @Test
    void aWaitGoesOnThroughEditsNewOrdersAndChangesOfSpeed() {
        walkers.setOpen(gap, false);
        walkers.setRule(gate, DoorRule.NONE.withDelay(40));
        walkers.setRule(porch, DoorRule.NONE.withDelay(10));
        sendToTown(ann, 0.5);
        square.run(25);
        assertThat(square.position(ann)).isEqualTo(at(20, 5.5));
        assertThat(walkers.velocity(ann, new Vector2d())).isEqualTo(at(0, 0));
        assertThat(walkers.path(ann).get(0)).containsExactly(at(20, 5.5));

        square.rooms.setLayout(town, Square.OPEN.with(0, 0, 5));
        square.run(5);
        walkers.send(ann, house, at(0.5, 5.5), 2);
        square.run(5);
        walkers.setSpeed(ann, 0.25);
        square.run(200);

        assertThat(square.log)
                .containsExactly("26 ann FLOOR_CHANGED", "59 ann ENTERED", "149 ann ENTERED", "151 ann ARRIVED");
    }

    @Test
    void aDoorThatBecomesSlowIsWeighedAgain() {
        sendToTown(ann, 1);
        walkers.setRule(gate, DoorRule.NONE.withCost(100));
        square.run(1);

        assertThat(square.log).containsExactly("1 ann DOOR_SHUT");
        assertThat(doorTaken(ann)).isEqualTo(17.5);
    }

    @Test
    void rulesAndKeysRewindAndSave() {
        Timeline timeline = square.world.getSystem(Timeline.class);
        DoorRule rule = DoorRule.NONE.lockedTo(VILLAGERS).oneWay().withCost(2).withDelay(3);
        walkers.setRule(porch, rule);
        walkers.setKeys(ann, VILLAGERS);
        square.run(1);
        timeline.record();
        walkers.setRule(porch, rule.lockedTo(GUARDS));
        walkers.setKeys(ann, 9);
        square.run(1);
        timeline.record();
        assertThat(walkers.canReach(ann, house, at(1, 1))).isFalse();

        timeline.seek(1);
        Saves saves = Saves.builder("town").build();
        Square loaded = new Square(Level.REAL);
        saves.read(saves.capture(square.world).toBytes()).restore(loaded.world);

        for (Walkers each : List.of(walkers, loaded.walkers)) {
            assertThat(each.rule(porch)).isEqualTo(rule);
            assertThat(each.ticksTo(ann, house, at(10.5, 5.5), 1)).isEqualTo(45);
        }
    }

    @Test
    void aRoomListsItsDoorsAndADoorItsEnds() {
        int stairs = walkers.door(town, at(1, 2), town, at(3, 4));
        Vector2d point = new Vector2d();

        assertThat(walkers.doors(town)).containsExactly(gate, gap, porch, stairs);
        assertThat(walkers.doorEnd(gap, 0, point)).isEqualTo(woods);
        assertThat(point).isEqualTo(at(20, 17.5));
        assertThat(walkers.doorEnd(gap, 1, point)).isEqualTo(town);
        assertThat(point).isEqualTo(at(0, 17.5));
    }

    @Test
    void misuseIsRefused() {
        refused(() -> DoorRule.NONE.withCost(Double.NaN), "cost");
        refused(() -> DoorRule.NONE.withDelay(-1), "delay");
        refused(() -> walkers.setRule(ann, DoorRule.NONE), "not a door");
        refused(() -> walkers.setKeys(-1, 1), "deleted");
        refused(() -> walkers.doorEnd(gate, 2, new Vector2d()), "0 and 1");
    }
}
