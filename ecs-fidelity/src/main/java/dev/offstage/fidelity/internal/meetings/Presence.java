package dev.offstage.fidelity.internal.meetings;

import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.walkers.Walk;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Objects;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/**
 * One entity as meetings see it. It is reused for the next owner of the id. It extends {@link Track} rather than holding
 * one, so that ruling out a pair fetches a single object.
 */
final class Presence extends Track {
    /** In place of a tick: its place has not been worked out. */
    static final long NOWHERE = Long.MIN_VALUE;

    /** A copy of a flight's anchor. */
    static final class Anchor {
        final Body body = new Body();
        long tick;
        int motion;
        boolean resting;
    }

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

    int leg;
    boolean flying;

    /** Whether it is a flight, flying or at rest. If so it has an anchor. */
    boolean isFlight;

    @Nullable
    Anchor anchor;

    /** It moves by no more than this in the present tick. Nothing bounds a flight. */
    double topPace;

    // The tick whose movement last had it read again, and how it moved until then.
    long changedAt = NOWHERE;

    @Nullable
    RoomNode startRoom;

    @Nullable
    Walk startWalk;

    int startLeg;

    @Nullable
    Anchor startAnchor;

    @Nullable
    Stride stride;

    /** Where it is on the tick {@link #locatedAt}. */
    final Vector2d place = new Vector2d();

    long locatedAt = NOWHERE;

    /** The same for the tick on which a flight was located before that. */
    final Vector2d previous = new Vector2d();

    long previousAt = NOWHERE;

    /** Whether its track is that of its present leg. */
    boolean surveyed;

    /** For a flight that has been surveyed, its exact x and y on each tick from that of its anchor on. */
    @Nullable
    DoubleArrayList trace;

    Presence(int entity) {
        this.entity = entity;
    }

    RoomNode room() {
        return Objects.requireNonNull(room);
    }

    /** Keeps how it moved until the movement of a tick, which is about to be read. */
    void keepStart(long tick) {
        changedAt = tick;
        startRoom = room;
        startWalk = walk;
        startLeg = leg;
        Anchor spare = startAnchor;
        startAnchor = anchor;
        anchor = spare;
    }

    /** Returns the walk that it was on as this tick's movement began, which may have ended since; or null. */
    @Nullable
    Walk walkOn(long tick) {
        return changedAt == tick ? startWalk : walk;
    }

    int legBefore(long tick) {
        return changedAt == tick ? startLeg : leg;
    }

    boolean isMoving() {
        return walk != null || flying;
    }
}
