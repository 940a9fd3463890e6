package dev.offstage.fidelity.internal.flights;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The flights that are on a {@link Course}, as a flat row by entity id. Light flights' ids come in turn, so launches write
 * the rows in order. They are read when somebody asks about a flight, and an undisturbed arrival has no need of its own.
 */
final class Followers {
    /** The tick of the anchor. */
    private static final int TICK = 0;

    /** The leg's ticks, or 0 or {@link FlightState#WOKEN} in place of a due tick. Above them, its offset in the timetable. */
    private static final int LEG = 1;

    private static final int CARGO = 2;
    private static final int STRIDE = 3;

    private final Timetable timetable;
    private long[] rows = {};
    private @Nullable Course[] courses = {};

    Followers(Timetable timetable) {
        this.timetable = timetable;
    }

    /** Makes room for the ids below this one. */
    void growTo(int ids) {
        courses = Arrays.copyOf(courses, ids);
        rows = Arrays.copyOf(rows, Math.multiplyExact(ids, STRIDE));
    }

    Course course(int entity) {
        return Objects.requireNonNull(courses[entity]);
    }

    long tick(int entity) {
        return rows[entity * STRIDE + TICK];
    }

    /** As {@link FlightState#due}. */
    long due(int entity) {
        int ticks = (int) rows[entity * STRIDE + LEG];
        return ticks > 0 ? tick(entity) + ticks : ticks;
    }

    /** Puts a follower that has no entry in the timetable, at the end of its course's leg. */
    void schedule(int entity, long stableId, KnownLeg leg, long cargo) {
        int offset = timetable.add(tick(entity) + leg.ticks, entity, stableId, leg, cargo);
        rows[entity * STRIDE + LEG] = (long) offset << 32 | leg.ticks;
    }

    /** Anchors a new light flight at the start of a course, and puts it in the timetable. */
    void launch(int entity, long stableId, Course course, KnownLeg leg, long tick, long cargo) {
        long offset = timetable.add(tick + leg.ticks, entity, stableId, leg, cargo);
        courses[entity] = course;
        int at = entity * STRIDE;
        rows[at + TICK] = tick;
        rows[at + LEG] = offset << 32 | leg.ticks;
        rows[at + CARGO] = cargo;
    }

    /** Reads a flight's link to its course, without fetching that. The result means nothing. */
    int touch(int entity) {
        return courses[entity] == null ? 0 : 1;
    }

    /** Takes a follower that has an entry out of the timetable. */
    void unschedule(int entity) {
        long offset = rows[entity * STRIDE + LEG] >> 32;
        int moved = timetable.remove(due(entity), (int) offset);
        rows[moved * STRIDE + LEG] = offset << 32 | (int) rows[moved * STRIDE + LEG];
        rows[entity * STRIDE + LEG] = 0;
    }

    /** For a follower whose entry has just been taken from the timetable. */
    void wake(int entity) {
        rows[entity * STRIDE + LEG] = FlightState.WOKEN;
    }

    /** A light flight keeps its cargo here, on a course or not. */
    long cargo(int entity) {
        return rows[entity * STRIDE + CARGO];
    }

    void setCargo(int entity, long cargo) {
        rows[entity * STRIDE + CARGO] = cargo;
    }

    /** Begins a leg, whose end is not known. */
    void anchor(int entity, Course course, long tick) {
        courses[entity] = course;
        rows[entity * STRIDE + TICK] = tick;
        rows[entity * STRIDE + LEG] = 0;
    }
}
