package dev.offstage.fidelity.ballistics;

import dev.offstage.OffstageException;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Immutable;
import dev.offstage.fidelity.ballistics.Obstacle.Kind;
import dev.offstage.fidelity.motion.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A room as {@link Ballistics} sees it: size, gravity and obstacles, from (0, 0) to (width, height). It is an immutable
 * value that threads may share, and equal layouts share their remembered legs. Lengths are in any one unit, such as
 * pixels or metres, and y may point up or down.
 */
@Immutable
public final class Layout {

    final double width;
    final double height;
    final double gravityX;
    final double gravityY;

    /** By precedence: kind, then slot, then the order of adding. */
    final Obstacle[] obstacles;

    // Caches. Threads may race to fill them: each makes the same value, and BroadPhase's fields are final.
    @Derived
    private transient @Nullable BroadPhase broadPhase;

    @Derived
    private transient int hash;

    private Layout(Builder builder) {
        width = builder.width;
        height = builder.height;
        gravityX = builder.gravityX;
        gravityY = builder.gravityY;
        obstacles = builder.obstacles.toArray(new Obstacle[0]);
        Arrays.sort(obstacles, Comparator.comparing(Obstacle::kind).thenComparingInt(Obstacle::slot));
    }

    /**
     * Starts an empty room without gravity.
     *
     * @throws OffstageException unless both sizes are above 0 and at most 1e9
     */
    public static Builder builder(double width, double height) {
        return new Builder(width, height);
    }

    /** Starts from this layout, to add to it. */
    public Builder toBuilder() {
        Builder builder = new Builder(width, height).gravity(gravityX, gravityY);
        builder.obstacles.addAll(Arrays.asList(obstacles));
        return builder;
    }

    /** The room's extent along x. */
    public double width() {
        return width;
    }

    /** The room's extent along y. */
    public double height() {
        return height;
    }

    BroadPhase broadPhase() {
        BroadPhase built = broadPhase;
        if (built == null) {
            built = new BroadPhase(width, height, obstacles);
            broadPhase = built;
        }
        return built;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Layout layout
                        && hashCode() == layout.hashCode()
                        && Double.compare(width, layout.width) == 0
                        && Double.compare(height, layout.height) == 0
                        && Double.compare(gravityX, layout.gravityX) == 0
                        && Double.compare(gravityY, layout.gravityY) == 0
                        && Arrays.equals(obstacles, layout.obstacles));
    }

    @Override
    public int hashCode() {
        int known = hash;
        if (known == 0) {
            known = Objects.hash(width, height, gravityX, gravityY, Arrays.hashCode(obstacles));
            hash = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return "Layout[" + width + " by " + height + ", " + obstacles.length + " obstacles]";
    }

    /** Collects a layout. Each method throws {@link OffstageException} for a number out of range, or beyond ±1e9. */
    public static final class Builder {
        private final double width;
        private final double height;
        private final List<Obstacle> obstacles = new ArrayList<>();
        private double gravityX;
        private double gravityY;

        private Builder(double width, double height) {
            if (Numbers.finite("A room's width", width) <= 0 || Numbers.finite("A room's height", height) <= 0) {
                throw new OffstageException("A room's size must be above 0, not " + width + " by " + height + ".");
            }
            this.width = width;
            this.height = height;
        }

        /** The acceleration everywhere in the room, in units per second squared. */
        public Builder gravity(double ax, double ay) {
            gravityX = Numbers.finite("Gravity", ax);
            gravityY = Numbers.finite("Gravity", ay);
            return this;
        }

        /** Destroys what touches it, or starts in it. */
        public Builder wall(Shape shape) {
            return add(new Obstacle(Kind.WALL, shape, 0, 0, 0, 0, 0, 0));
        }

        /**
         * Bounces what touches it. A body whose centre starts inside passes out.
         *
         * @param restitution the share of the speed towards the mirror that is given back: 0 or more
         */
        public Builder mirror(Shape shape, double restitution) {
            return add(
                    new Obstacle(Kind.MIRROR, shape, 0, Numbers.notNegative("Restitution", restitution), 0, 0, 0, 0));
        }

        /**
         * Ends the leg of a body that enters it. {@code Rooms.bind} and {@code Rooms.portal} say what the slot means.
         * A body that starts in it ignores it until it has left.
         */
        public Builder sensor(int slot, Shape shape) {
            if (slot < 0 || slot > Step.MAX_SLOT) {
                throw new OffstageException("A slot must be from 0 to " + Step.MAX_SLOT + ", not " + slot + ".");
            }
            return add(new Obstacle(Kind.SENSOR, shape, slot, 0, 0, 0, 0, 0));
        }

        /** Accelerates a body whose centre starts a tick inside, in units per second squared. */
        public Builder field(Shape shape, double ax, double ay) {
            return field(shape, ax, ay, 1, 1);
        }

        /** A field that acts on the first {@code on} ticks of every {@code period}, counted from tick 0. */
        public Builder field(Shape shape, double ax, double ay, int period, int on) {
            if (period < 1 || on < 0) {
                throw new OffstageException("A field needs a period of 1 tick or more and to be on for 0 or more, not "
                        + period + " and " + on + ".");
            }
            Numbers.finite("A field's acceleration", ax);
            Numbers.finite("A field's acceleration", ay);
            return on == 0 ? this : add(new Obstacle(Kind.FIELD, shape, 0, 0, ax, ay, period, on));
        }

        /** The layout so far. */
        public Layout build() {
            return new Layout(this);
        }

        private Builder add(Obstacle obstacle) {
            Objects.requireNonNull(obstacle.shape(), "shape");
            obstacles.add(obstacle);
            return this;
        }
    }
}
