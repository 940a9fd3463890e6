package dev.offstage.fidelity.internal.meetings;

import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.walkers.Walk;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** One entity as meetings see it. It is reused for the next owner of the id. */
final class Presence {
    /** In place of a tick: its place has not been worked out. */
    static final long NOWHERE = Long.MIN_VALUE;

    final int entity;
    long stableId;

    /** Null while it has no place, or is of no kind. */
    @Nullable
    RoomNode room;

    /** A bit for each kind that it is of, and by kind its index in the room's crowd. */
    long kinds;

    int[] places = {};

    /** Goes up whenever what was forecast for it no longer holds. */
    int version;

    /** Whether it has moved in this tick, and the forecast has yet to look at its pairs. */
    boolean fresh;

    /** Those that it is together with, as {@link Pairs} writes them. */
    final LongArrayList partners = new LongArrayList(0);

    // How it moves: on a walk, in flight, or not at all.
    @Nullable
    Walk walk;

    boolean flying;

    /** Where it is on the tick {@link #locatedAt}, and for a walker the corner behind it. */
    final Vector2d place = new Vector2d();

    long locatedAt = NOWHERE;
    int corner;

    // Its present leg, once that has been surveyed: its last tick, its longest step, a box around it, and a size that
    // no
    // number in the working out of its place exceeds.
    boolean surveyed;
    long until;
    double topSpeed;
    double left;
    double top;
    double right;
    double bottom;
    double scale;

    /** For a flight, x and y on each tick of the leg from {@link #traceTick} on. */
    @Nullable
    DoubleArrayList trace;

    long traceTick;

    Presence(int entity) {
        this.entity = entity;
    }

    RoomNode room() {
        return Objects.requireNonNull(room);
    }

    boolean isMoving() {
        return walk != null || flying;
    }

    /** Makes the box a point. */
    void beginBox(double x, double y) {
        left = x;
        right = x;
        top = y;
        bottom = y;
    }

    void enclose(double x, double y) {
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y > bottom ? y : bottom;
    }

    /** Whether its box is more than {@code reach} from another box, along x or along y. */
    boolean staysClearOf(double otherLeft, double otherTop, double otherRight, double otherBottom, double reach) {
        return left - otherRight > reach
                || otherLeft - right > reach
                || top - otherBottom > reach
                || otherTop - bottom > reach;
    }
}
