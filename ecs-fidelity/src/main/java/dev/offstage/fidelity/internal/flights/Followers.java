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

    /** As {@link FlightState#due}. */
    private static final int DUE = 1;

    private static final int CARGO = 2;
    private static final int STRIDE = 3;

    private long[] rows = {};
    private @Nullable Course[] courses = {};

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
        rows[entity * STRIDE + CARGO] = cargo;
    }

    /** Begins a leg, whose end is not known. */
    void anchor(int entity, Course course, long tick) {
        courses[entity] = course;
        rows[entity * STRIDE + TICK] = tick;
        rows[entity * STRIDE + DUE] = 0;
    }
}
