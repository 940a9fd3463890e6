package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.plan.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Ties portals to their targets and doors to their openers. The two ends may be in any rooms. */
final class Links {
    private final Simulation simulation;
    private final Rooms rooms;
    private final DoorSystem doors;
    private final Fixtures fixtures;

    Links(World world, Fixtures fixtures) {
        this.fixtures = fixtures;
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        doors = world.getSystem(DoorSystem.class);
    }

    /** Ties all of the world's fixtures afresh. */
    void tieAll(List<Integer> all) {
        Map<Integer, List<Long>> referrers = new HashMap<>();
        for (int entity : all) {
            int other = otherEnd(entity);
            doors.set(entity, fixtures.isWorking(other));
            if (other >= 0) {
                referrers.computeIfAbsent(other, unused -> new ArrayList<>()).add(simulation.stableId(entity));
            }
        }
        all.forEach(entity -> fixtures.setReferrers(entity, referrers.getOrDefault(entity, List.of())));
    }

    /** Ties one fixture that is new, or that used to refer to {@code former}. */
    void tie(int entity, int former) {
        int other = otherEnd(entity);
        if (other != former) {
            list(entity, former, false);
            list(entity, other, true);
            doors.set(entity, fixtures.isWorking(other));
        }
    }

    /** The entity of a portal's target or a door's opener, or -1. */
    int otherEnd(int entity) {
        Part part = fixtures.fixtures.read(entity).drawn.part();
        if (part instanceof Part.Portal portal) {
            return fixtures.find(portal.target());
        }
        return part instanceof Part.Door door && door.opener() != null ? fixtures.find(door.opener()) : -1;
    }

    /** The entities of the portals that lead to a fixture and the doors that it opens. */
    int[] referrers(int entity) {
        return fixtures.fixtures.read(entity).referrers.stream()
                .mapToInt(simulation::entity)
                .filter(referrer -> referrer >= 0)
                .toArray();
    }

    /** Rigs the rooms of referrers whose other end has moved or gone. */
    void follow(int[] referrers) {
        for (int referrer : referrers) {
            if (simulation.isAlive(referrer)) {
                doors.set(referrer, fixtures.isWorking(otherEnd(referrer)));
                fixtures.rig(rooms.roomOf(referrer));
            }
        }
    }

    private void list(int referrer, int other, boolean listed) {
        if (other >= 0) {
            List<Long> ids = new ArrayList<>(fixtures.fixtures.read(other).referrers);
            ids.removeIf(id -> simulation.entity(id) < 0 || simulation.entity(id) == referrer);
            if (listed) {
                ids.add(simulation.stableId(referrer));
            }
            fixtures.setReferrers(other, ids);
        }
    }
}
