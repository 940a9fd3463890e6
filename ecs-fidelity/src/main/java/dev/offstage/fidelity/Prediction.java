package dev.offstage.fidelity;

import static java.util.stream.Collectors.toList;

import dev.offstage.fidelity.internal.flights.LegEnd;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.IntPredicate;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** Where a launch would end, and when, if no layout changed and nothing collided with it. Immutable. */
public final class Prediction {
    /** A place on the path, in its room's coordinates. */
    public record Point(int room, double x, double y) {
        /** Writes x and y into {@code out}, and returns it. */
        public Vector2d position(Vector2d out) {
            return out.set(x, y);
        }
    }

    /** A piece of the path. Most predictions are asked only for their end, so it takes the steps again when it is first read. */
    private static final class Stroke extends AbstractList<Point> implements RandomAccess {
        private final int room;
        private final Motion<Object> motion;
        private final @Nullable Object layout;
        private final Body start;
        private final long startTick;
        private int steps;

        /** X and y in turn. Threads may race to fill it, and each makes the same. */
        private volatile double @Nullable [] places;

        Stroke(RoomNode room, Stepper stepper, int motion, Body start, long startTick) {
            this.room = room.entity;
            this.motion = stepper.motion(motion);
            this.start = new Body().set(start);
            this.startTick = startTick;
            layout = room.layout(motion);
        }

        @Override
        public Point get(int index) {
            if (index < 0 || index >= size()) {
                throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size());
            }
            double[] known = places;
            if (known == null) {
                known = trace();
                places = known;
            }
            return new Point(room, known[2 * index], known[2 * index + 1]);
        }

        @Override
        public int size() {
            return steps + 1;
        }

        private double[] trace() {
            double[] traced = new double[2 * size()];
            Body body = new Body().set(start);
            Step step = new Step();
            for (int i = 0; i <= steps; i++) {
                if (i > 0 && layout != null) {
                    motion.step(layout, body, step.begin(startTick + i));
                }
                traced[2 * i] = body.x;
                traced[2 * i + 1] = body.y;
            }
            return traced;
        }
    }

    private final Arrival end;
    private final int ticks;
    private final List<List<Point>> strokes;

    private Prediction(LegEnd end, int ticks, List<Stroke> strokes) {
        this.end = new Arrival(end);
        this.ticks = ticks;
        this.strokes = List.copyOf(strokes);
    }

    static Prediction of(
            RoomGraph graph,
            Stepper stepper,
            long now,
            RoomNode start,
            int motion,
            Body body,
            int maxTicks,
            IntPredicate accepts) {
        Leg leg = new Leg();
        leg.body.set(body);
        LegEnd end = new LegEnd();
        RoomNode node = start;
        Stroke stroke = new Stroke(node, stepper, motion, body, now);
        List<Stroke> strokes = new ArrayList<>(List.of(stroke));
        for (int ticks = 0; ticks < maxTicks; ) {
            leg.restart();
            stepper.run(motion, node.layout(motion), leg, now + ticks, maxTicks - ticks);
            ticks += leg.ticks;
            stroke.steps += leg.ticks;
            node = end.route(graph, node, leg);
            if (end.kind == null) {
                continue;
            }
            if (end.kind == Arrival.Kind.PORTAL || end.kind == Arrival.Kind.CROSSED) {
                stroke = new Stroke(node, stepper, motion, leg.body, now + ticks);
                strokes.add(stroke);
            } else if (end.kind != Arrival.Kind.SENSOR || accepts.test(end.recipient)) {
                return new Prediction(end, ticks, strokes);
            }
        }
        end.expire();
        return new Prediction(end, maxTicks, strokes);
    }

    /** Why it ends: never a portal or a crossing, and {@code EXPIRED} if it is still flying at the tick limit. */
    public Arrival.Kind kind() {
        return end.kind();
    }

    /** The room in which it ends. */
    public int room() {
        return end.room();
    }

    /** The entity whose sensor it ends at, or -1. */
    public int recipient() {
        return end.recipient();
    }

    /** The ticks from launch to the end. */
    public int ticks() {
        return ticks;
    }

    /** A copy of its state at the end. */
    public Body body() {
        return new Body().set(end.body());
    }

    /** The start, its place after each tick, and where it reappears after each portal or edge. */
    public List<Point> path() {
        return List.copyOf(strokes.stream().flatMap(List::stream).collect(toList()));
    }

    /** The path cut at each portal and edge, so that every piece lies in one room and can be drawn as a line. */
    public List<List<Point>> strokes() {
        return strokes;
    }

    @Override
    public String toString() {
        return kind() + " after " + ticks + " ticks in room " + room() + ": " + end.body();
    }
}
