package dev.offstage.fidelity.walking;

import dev.offstage.OffstageException;
import dev.offstage.core.state.Immutable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who may pass a door, in which direction, and how long that takes. Start from {@link #NONE}, and give the result to
 * {@code Walkers.setRule}. It is an immutable value, which rewinds and saves with its door.
 *
 * <p>A <em>key</em> is any number that the game chooses: a constant for a group such as the villagers, or the stable id
 * of a house. Walkers get theirs from {@code Walkers.setKeys}.
 */
@Immutable
public final class DoorRule {
    /** Anyone passes, both ways and at once. A new door has this rule. */
    public static final DoorRule NONE = new DoorRule(null, true, true, 0, 0);

    /** In ascending order, or null if there is no lock. */
    private final long @Nullable [] keys;

    private final boolean forward;
    private final boolean back;
    private final double cost;
    private final int delay;

    private DoorRule(long @Nullable [] keys, boolean forward, boolean back, double cost, int delay) {
        this.keys = keys;
        this.forward = forward;
        this.back = back;
        this.cost = cost;
        this.delay = delay;
    }

    /** This rule, admitting only walkers who hold at least one of these keys. With none, it admits nobody. */
    public DoorRule lockedTo(long... keys) {
        return new DoorRule(Arrays.stream(keys).sorted().distinct().toArray(), forward, back, cost, delay);
    }

    /** This rule without a lock. */
    public DoorRule unlocked() {
        return new DoorRule(null, forward, back, cost, delay);
    }

    /** This rule, letting walkers only from the door's first room into its second. */
    public DoorRule oneWay() {
        return new DoorRule(keys, true, false, cost, delay);
    }

    /** This rule, letting walkers only from the door's second room into its first. */
    public DoorRule oneWayBack() {
        return new DoorRule(keys, false, true, cost, delay);
    }

    /** This rule, letting walkers through in both directions. */
    public DoorRule bothWays() {
        return new DoorRule(keys, true, true, cost, delay);
    }

    /**
     * This rule, with passing as slow as a walk of this length on open ground, so a quick walker is through sooner.
     *
     * @throws OffstageException unless it is from 0 to 1e9
     */
    public DoorRule withCost(double length) {
        if (!(length >= 0 && length <= 1e9)) {
            throw new OffstageException("A door's cost must be from 0 to 1e9, not " + length + ".");
        }
        return new DoorRule(keys, forward, back, length + 0.0, delay);
    }

    /**
     * This rule, with every walker waiting for so many ticks, whatever its speed. That adds to any cost.
     *
     * @throws OffstageException if it is negative
     */
    public DoorRule withDelay(int ticks) {
        if (ticks < 0) {
            throw new OffstageException("A door's delay must be 0 ticks or more, not " + ticks + ".");
        }
        return new DoorRule(keys, forward, back, cost, ticks);
    }

    /** Whether it takes a key to pass. */
    public boolean isLocked() {
        return keys != null;
    }

    /** Whether a walker with these keys may pass from the first room into the second, or with {@code false} back. */
    public boolean admits(boolean fromFirstRoom, long... held) {
        if (!(fromFirstRoom ? forward : back)) {
            return false;
        }
        for (int i = 0; keys != null && i < held.length; i++) {
            if (Arrays.binarySearch(keys, held[i]) >= 0) {
                return true;
            }
        }
        return keys == null;
    }

    /** The length of open ground that takes as long as passing. */
    public double cost() {
        return cost;
    }

    /** The ticks that every walker waits. */
    public int delay() {
        return delay;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DoorRule rule
                && Arrays.equals(keys, rule.keys)
                && forward == rule.forward
                && back == rule.back
                && Double.compare(cost, rule.cost) == 0
                && delay == rule.delay;
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(keys), forward, back, cost, delay);
    }

    @Override
    public String toString() {
        return "DoorRule[" + (keys == null ? "unlocked" : "locked to " + Arrays.toString(keys))
                + (forward == back ? "" : forward ? ", one way" : ", one way back") + ", cost " + cost + ", delay "
                + delay + "]";
    }
}
