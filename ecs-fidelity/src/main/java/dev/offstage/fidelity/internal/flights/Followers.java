package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.internal.rooms.Stamps;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The flights that are on a {@link Course}, as a flat row by entity id. Light flights' ids come in turn, so launches
 * write it in order. The row also holds all that a light flight's arrival at a sensor needs, so that the most common life
 * of a flight never goes back to its course.
 */
final class Followers {
    /** The tick of the anchor. */
    private static final int TICK = 0;

    /** As {@link FlightState#due}. */
    private static final int DUE = 1;

    private static final int CARGO = 2;

    // Where a light flight will be offered, and its room's stamp when that was so. With no recipient, ask the course.
    private static final int STAMP = 3;
    private static final int RECIPIENT_STABLE_ID = 4;
    private static final int RECIPIENT_AND_ROOM_NUMBER = 5;

    private static final int STRIDE = 6;

    private final Stamps stamps;
    private long[] rows = {};
    private @Nullable Course[] courses = {};

    Followers(Stamps stamps) {
        this.stamps = stamps;
    }

    Course course(int entity) {
        return Objects.requireNonNull(courses[entity]);
    }

    long tick(int entity) {
        return rows[entity * STRIDE + TICK];
    }

    long due(int entity) {
        return rows[entity * STRIDE + DUE];
    }

    void setDue(int entity, long tick) {
        rows[entity * STRIDE + DUE] = tick;
    }

    /** A light flight keeps its cargo here, on a course or not. */
    long cargo(int entity) {
        return rows[entity * STRIDE + CARGO];
    }

    void setCargo(int entity, long cargo) {
        makeRoom(entity);
        rows[entity * STRIDE + CARGO] = cargo;
    }

    void anchor(int entity, Course course, long tick) {
        makeRoom(entity);
        courses[entity] = course;
        setTick(entity, tick);
    }

    /** Begins a leg, whose end is not known. */
    void setTick(int entity, long tick) {
        rows[entity * STRIDE + TICK] = tick;
        rows[entity * STRIDE + DUE] = 0;
    }

    /** Takes the end of the leg from the flight's course, which is current, and returns its tick. */
    long plan(int entity, Course course, boolean light) {
        int row = entity * STRIDE;
        rows[row + DUE] = rows[row + TICK] + course.ticks;
        rows[row + STAMP] = course.stamp;
        rows[row + RECIPIENT_STABLE_ID] = light && course.ticks != course.lifetime ? course.recipientStableId : 0;
        rows[row + RECIPIENT_AND_ROOM_NUMBER] = (long) course.recipient << 32 | course.roomNumber;
        return rows[row + DUE];
    }

    /** The stable id of the recipient that the row knows, if its room has not changed since; otherwise 0. */
    long recipientStableId(int entity) {
        int row = entity * STRIDE;
        boolean current = rows[row + STAMP] == stamps.of((int) rows[row + RECIPIENT_AND_ROOM_NUMBER]);
        return current ? rows[row + RECIPIENT_STABLE_ID] : 0;
    }

    int recipient(int entity) {
        return (int) (rows[entity * STRIDE + RECIPIENT_AND_ROOM_NUMBER] >> 32);
    }

    private void makeRoom(int entity) {
        if (entity >= courses.length) {
            courses = Arrays.copyOf(courses, entity + entity / 4 + 1);
            rows = Arrays.copyOf(rows, Math.multiplyExact(courses.length, STRIDE));
        }
    }
}
