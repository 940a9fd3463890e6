package dev.offstage.fidelity.internal.flights;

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

    /** One flight as this tick's movement has left it, and the line that it came along. */
    static final class Circle {
        final Body body = new Body();
        int room;
        /** Whether it has a line, which it lacks if it came from another room or by a portal. */
        boolean swept;

        /** Whether its flight ends where the line does. It then touches only what it has passed. */
        boolean doomed;

        double fromX;
        double fromY;

        private double left;
        private double right;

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
    private final IntArrayList byLeft = new IntArrayList();
    private final IntComparator roomThenLeft = this::compareLeft;
    private final IntComparator timeThenPair = this::compareTime;

    Circle circle(int index) {
        while (circles.size() <= index) {
            circles.add(new Circle());
        }
        return circles.get(index);
    }

    static int first(long pair) {
        return (int) (pair >>> 32);
    }

    static int second(long pair) {
        return (int) pair;
    }

    /** Finds the pairs among so many circles, or returns false as soon as there are too many. */
    boolean find(int count) {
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
        double time = a.swept && b.swept ? firstTouch(a, b) : Double.NaN;
        boolean passed = !Double.isNaN(time);
        if (!passed && (a.doomed || b.doomed || !overlap(a.body, b.body))) {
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

    /** For two that closed by more than their radii and are past their closest, when they touched, if they did; otherwise NaN. */
    private static double firstTouch(Circle a, Circle b) {
        double x = a.fromX - b.fromX;
        double y = a.fromY - b.fromY;
        double dx = (a.body.x - b.body.x) - x;
        double dy = (a.body.y - b.body.y) - y;
        double reach = a.body.radius + b.body.radius;
        double squared = dx * dx + dy * dy;
        double closing = -(x * dx + y * dy);
        if (!(squared > reach * reach && closing > 0 && closing <= squared)) {
            return Double.NaN;
        }
        double aside = x * dy - y * dx;
        return Math.max(0, (closing - Math.sqrt(reach * reach * squared - aside * aside)) / squared); // NaN for a miss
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
