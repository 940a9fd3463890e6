package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.internal.rooms.Place;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the circles that touch, by sweep and prune along x. A circle goes by its index. A pair is a {@code long}, with the
 * lower index in its high half, so that pairs sort by their first and then by their second.
 */
final class Contacts {
    /** The most pairs in a tick. */
    static final int MAX_PAIRS = 1 << 22;

    /** One flight in one room, as this tick's movement has left it, and the line that it came along. */
    static final class Circle {
        final Body body = new Body();
        /** The same for the two circles of one flight. */
        int rank;

        int room;

        /** Whether it leaves the room or the world where its line ends. It then touches only what it has met on the way. */
        boolean gone;

        /** Whether it has a line, which it lacks where a portal has put it down. */
        private boolean swept;

        private double fromX;
        private double fromY;

        /** The time from which its line is in the room. */
        private double since;

        private int index;
        private double left;
        private double right;

        void comeFrom(double x, double y) {
            swept = true;
            fromX = x;
            fromY = y;
        }

        /** Says that its line began outside the room. */
        void enter(Place place) {
            since = Math.max(entry(fromX, body.x, place.width()), entry(fromY, body.y, place.height()));
        }

        private static double entry(double from, double to, double size) {
            return from < 0 ? from / (from - to) : from > size ? (from - size) / (from - to) : 0;
        }

        /** Writes its state into {@code out}, but with its place at a time from 0 to 1, and returns that. */
        Body at(double time, Body out) {
            return out.set(body).at(fromX + (body.x - fromX) * time, fromY + (body.y - fromY) * time);
        }
    }

    /** The pairs that overlap now, in order. */
    final LongArrayList overlaps = new LongArrayList();

    // The pairs that have passed through each other, and the time of each one's first touch; and their indexes by time.
    final LongArrayList passes = new LongArrayList();
    final DoubleArrayList times = new DoubleArrayList();
    final IntArrayList byTime = new IntArrayList();

    private final List<Circle> circles = new ArrayList<>();
    private int count;
    private final IntArrayList byLeft = new IntArrayList();
    private final IntComparator roomThenLeft = this::compareLeft;
    private final IntComparator timeThenPair = this::compareTime;

    void clear() {
        count = 0;
    }

    /** Adds a circle without a line. The caller fills in its body. */
    Circle add(int rank, int room) {
        if (circles.size() == count) {
            circles.add(new Circle());
        }
        Circle circle = circles.get(count);
        circle.index = count++;
        circle.rank = rank;
        circle.room = room;
        circle.gone = false;
        circle.swept = false;
        circle.since = 0;
        return circle;
    }

    Circle circle(int index) {
        return circles.get(index);
    }

    /** Says that a flight never got to the other side of its edge or portal, where its next circle is. */
    void keepOnly(Circle circle) {
        if (circle.index + 1 < count && circles.get(circle.index + 1).rank == circle.rank) {
            circles.get(circle.index + 1).gone = true;
        }
    }

    static int first(long pair) {
        return (int) (pair >>> 32);
    }

    static int second(long pair) {
        return (int) pair;
    }

    /** Finds the pairs, or returns false as soon as there are too many. */
    boolean find() {
        overlaps.clear();
        passes.clear();
        times.clear();
        byTime.clear();
        byLeft.clear();
        for (int i = 0; i < count; i++) {
            Circle circle = circles.get(i);
            circle.left = (circle.swept ? Math.min(circle.fromX, circle.body.x) : circle.body.x) - circle.body.radius;
            circle.right = (circle.swept ? Math.max(circle.fromX, circle.body.x) : circle.body.x) + circle.body.radius;
            byLeft.add(i);
        }
        int[] order = byLeft.elements();
        IntArrays.quickSort(order, 0, count, roomThenLeft);
        for (int i = 0; i < count; i++) {
            Circle one = circles.get(order[i]);
            for (int j = i + 1; j < count; j++) {
                Circle other = circles.get(order[j]);
                if (other.room != one.room || other.left > one.right) {
                    break;
                }
                if (!test(Math.min(order[i], order[j]), Math.max(order[i], order[j]))) {
                    return false;
                }
            }
        }
        LongArrays.quickSort(overlaps.elements(), 0, overlaps.size());
        IntArrays.quickSort(byTime.elements(), 0, byTime.size(), timeThenPair);
        return true;
    }

    static boolean overlap(Body a, Body b) {
        double reach = a.radius + b.radius;
        return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= reach * reach
                && b.x - b.radius <= a.x + a.radius
                && a.x - a.radius <= b.x + b.radius;
    }

    /** Returns false if the pair is one too many. */
    private boolean test(int first, int second) {
        Circle a = circles.get(first);
        Circle b = circles.get(second);
        if (a.rank == b.rank) {
            return true;
        }
        double time = a.swept && b.swept ? firstTouch(a, b) : Double.NaN;
        boolean passed = !Double.isNaN(time);
        if (!passed && (a.gone || b.gone || !overlap(a.body, b.body))) {
            return true;
        }
        if (passed) {
            byTime.add(passes.size());
            passes.add((long) first << 32 | second);
            times.add(time);
        } else {
            overlaps.add((long) first << 32 | second);
        }
        return overlaps.size() + passes.size() <= MAX_PAIRS;
    }

    /**
     * For two that closed by more than their radii, when they touched, if they did; otherwise NaN. Two that are still closing are
     * left to the test for overlap, unless one is gone by then.
     */
    private static double firstTouch(Circle a, Circle b) {
        double x = a.fromX - b.fromX;
        double y = a.fromY - b.fromY;
        double dx = (a.body.x - b.body.x) - x;
        double dy = (a.body.y - b.body.y) - y;
        double reach = a.body.radius + b.body.radius;
        double squared = dx * dx + dy * dy;
        double closing = -(x * dx + y * dy);
        double since = Math.max(a.since, b.since);
        if (!(squared > reach * reach && closing > since * squared && (closing <= squared || a.gone || b.gone))) {
            return Double.NaN;
        }
        double aside = x * dy - y * dx;
        double time = (closing - Math.sqrt(reach * reach * squared - aside * aside)) / squared; // NaN for a miss
        return time <= 1 ? Math.max(since, time) : Double.NaN;
    }

    private int compareLeft(int a, int b) {
        int byRoom = Integer.compare(circles.get(a).room, circles.get(b).room);
        return byRoom != 0 ? byRoom : Double.compare(circles.get(a).left, circles.get(b).left);
    }

    private int compareTime(int a, int b) {
        int order = Double.compare(times.getDouble(a), times.getDouble(b));
        return order != 0 ? order : Long.compare(passes.getLong(a), passes.getLong(b));
    }
}
