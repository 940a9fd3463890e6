package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.fidelity.Arrival.Kind;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Stamps;
import dev.offstage.fidelity.motion.Body;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An anchor that every shot of a launcher comes to, and what is known of the leg from it: how long it takes, what it
 * meets, and the course after it. The anchor never changes. The rest holds only while the course {@link #isCurrent}.
 */
public final class Course extends KnownLeg {
    /** The lifetime of a flight that never expires. */
    public static final int UNLIMITED = -1;

    /** A launcher's courses end here, so that a shot which bounces for ever does not leave a chain without end. */
    private static final int MAX_DEPTH = 16;

    /** Only so many courses from a launcher keep a {@link #formerNext}, since each doubles the chains that it can hold. */
    private static final int FORKING_DEPTH = 3;

    final RoomNode room;
    final int roomEntity;
    final Body start;

    /** The steps that a flight has left when it gets here. */
    final int lifetime;

    private final Stamps stamps;
    private final int depth;

    // The rest of what is known of the leg.
    @Nullable
    Kind kind;

    int slot;

    /** The living entity behind the slot, or -1. */
    int recipient;

    private @Nullable Course next;

    /** The {@link #next} before the room's last change, which a door that swings back will need again. */
    private @Nullable Course formerNext;

    /** The first course of a launcher. */
    public Course(Stamps stamps, RoomNode room, int motion, Body start, int lifetime) {
        this(stamps, room, motion, start, lifetime, 0);
    }

    private Course(Stamps stamps, RoomNode room, int motion, Body start, int lifetime, int depth) {
        this.stamps = stamps;
        this.room = room;
        this.motion = motion;
        this.start = new Body().set(start);
        this.lifetime = lifetime;
        this.depth = depth;
        roomEntity = room.entity;
    }

    /** Whether a launcher for this room can still begin with this. */
    public boolean startsIn(long roomStableId) {
        return !room.isRemoved() && room.stableId() == roomStableId;
    }

    /** Whether its leg is known, and its room is not stepped, has not changed since, and still has its recipient. */
    public boolean isCurrent() {
        return stamps.isCurrent(stamp);
    }

    /** The tick on which a lifetime that begins on {@code tick} ends. */
    static long expiry(long tick, int lifetime) {
        return lifetime == UNLIMITED ? Scheduled.NEVER : tick + lifetime;
    }

    /** The course after a leg that has been learnt. */
    Course next() {
        return Objects.requireNonNull(next);
    }

    /** Reads a field from each of its cache lines. The result means nothing. */
    long touch() {
        return stamp + roomEntity + (next == null ? 0 : 1);
    }

    /** The same with its anchor, which only an ordinary flight's component and history need. */
    public long touchWithAnchor() {
        return touch() + Double.doubleToRawLongBits(start.x) + start.data;
    }

    long touchNext(boolean withAnchor) {
        return next == null ? 0 : withAnchor ? next.touchWithAnchor() : next.touch();
    }

    boolean isLast() {
        return depth == MAX_DEPTH;
    }

    /** Takes a leg from {@link #start} for its own, with what its end meant, until its room changes. */
    void learn(int legTicks, @Nullable Kind legKind, int legSlot, int legRecipient, RoomNode to, Body end) {
        int left = lifetime == UNLIMITED ? UNLIMITED : lifetime - legTicks;
        if (next == null || !next.startsAt(to, end, left)) {
            Course former = formerNext;
            formerNext = depth < FORKING_DEPTH ? next : null;
            next = former != null && former.startsAt(to, end, left)
                    ? former
                    : new Course(stamps, to, motion, end, left, depth + 1);
        }
        ticks = legTicks;
        kind = legKind;
        slot = legSlot;
        recipient = legRecipient;
        offeredTo = left == 0 ? -1 : recipient;
        if (recipient >= 0) {
            stamps.dependOn(room, recipient);
        }
        stamp = stamps.of(room.number);
    }

    private boolean startsAt(RoomNode node, Body body, int stepsLeft) {
        return room == node && lifetime == stepsLeft && start.sameAs(body);
    }
}
