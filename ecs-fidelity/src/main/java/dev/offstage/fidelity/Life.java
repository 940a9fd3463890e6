package dev.offstage.fidelity;

import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.meetings.Encounters;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.walkers.Doors;
import dev.offstage.fidelity.internal.walkers.Replanner;
import dev.offstage.fidelity.internal.walkers.WalkEvents;
import dev.offstage.fidelity.internal.walkers.WalkMovement;
import dev.offstage.fidelity.internal.walkers.Walks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;

/** Walkers, doors and meetings, as the tick, deletions and restores see them. */
record Life(
        RoomGraph graph,
        LevelPolicy policy,
        Walks walks,
        WalkMovement movement,
        WalkEvents news,
        Replanner replanner,
        Doors doors,
        Encounters encounters) {

    /** Runs once flights have moved. */
    void move(long now) {
        movement.move(now);
        encounters.find(now);
    }

    /** The next tick with anything to do: 0 for the very next, and -1 for none. */
    long nextDue() {
        return news.isWaiting() || encounters.isBusy() ? 0 : sooner(walks.nextDue(), encounters.nextDue());
    }

    static long sooner(long due, long other) {
        return due < 0 ? other : other < 0 ? due : Math.min(due, other);
    }

    /** Follows a jump over idle ticks, the last of which is {@code tick}. */
    void jumped(long tick) {
        walks.restored(tick, false);
        encounters.jumped(tick);
    }

    /** Whether the deletion of an entity may matter here. Every deletion asks, so it is quick. */
    boolean isConcerned(int entity) {
        return encounters.hasRules() || graph.doorways().find(entity) != null;
    }

    /** Follows the game's deletion of an entity, at once. */
    void deleted(int entity) {
        encounters.deleted(entity);
        Doorway doorway = graph.doorways().find(entity);
        if (doorway != null) {
            doors.deleted(doorway);
            policy.graphChanged();
        }
    }

    /** Runs once the rooms, and who is in which, have been mended. */
    void restored(long tick, int[] deleted, IntArrayList changed, boolean rebuild) {
        long revision = graph.doorways().revision();
        (rebuild ? graph.doorways().entities() : IntStream.of(deleted)).forEach(doors::mend);
        changed.forEach(doors::mend);
        if (graph.doorways().revision() != revision) {
            policy.graphChanged();
        }
        walks.restored(tick, rebuild);
        changed.forEach(walks::mend);
        encounters.restored(deleted, changed, rebuild);
    }
}
