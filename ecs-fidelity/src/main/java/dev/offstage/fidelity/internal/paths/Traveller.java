package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import org.jspecify.annotations.Nullable;

/** A walker as a search sees it: where it stands, and what doors need to know of it. */
public final class Traveller {
    final RoomNode room;
    final double x;
    final double y;
    final long[] keys;
    final double speed;

    /** The doorway at which it is waiting, if any, and the effort that it has yet to spend there. */
    @Nullable
    Doorway waitingAt;

    private double waitLeft;

    public Traveller(RoomNode room, double x, double y, long[] keys, double speed) {
        this.room = room;
        this.x = x;
        this.y = y;
        this.keys = keys;
        this.speed = speed;
    }

    /** Says that it has begun to wait at a doorway, so that a new route through there does not start the wait over. */
    public void waitAt(Doorway doorway, double effortLeft) {
        waitingAt = doorway;
        waitLeft = effortLeft;
    }

    /** Returns the effort of waiting at a doorway, which may be the first of its route. */
    double waitFor(Doorway doorway, boolean first) {
        return first && doorway == waitingAt ? Math.min(waitLeft, doorway.effort(speed)) : doorway.effort(speed);
    }
}
