package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an object does: its class in Tiled, with that class's properties. */
public sealed interface Part {
    /** The class's name in Tiled. */
    default String className() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** Whether resources enter it, so that its shape needs an inside. */
    default boolean isRegion() {
        return this instanceof Machine || this instanceof Fan || this instanceof Portal;
    }

    /**
     * Collects ingredients, works for {@code ticks}, then launches its products {@code gap} ticks apart.
     *
     * @param speed in px/s
     * @param capacity of each ingredient
     * @param spread degrees either side of {@code angle}
     * @param variants distinct angles within the spread, or 0 for any
     */
    record Machine(
            Recipe recipe, int ticks, double angle, double speed, int gap, int capacity, double spread, int variants)
            implements Part {
        public Machine {
            Numbers.require("ticks", ticks, 1, Limits.TICKS);
            Numbers.requireWithin("angle", angle, Limits.MAGNITUDE);
            Numbers.require("speed", speed, 0, Limits.MAGNITUDE);
            Numbers.require("gap", gap, 0, Limits.TICKS);
            Numbers.require("capacity", capacity, 0, Integer.MAX_VALUE);
            Numbers.require("spread", spread, 0, 360);
            Numbers.require("variants", variants, 0, Integer.MAX_VALUE);
        }

        /** With the default of every other property. */
        public static Machine of(Recipe recipe) {
            return new Machine(recipe, 60, -45, 300, 6, 10, 0, 8);
        }

        public static Machine of(String recipe) {
            return of(Recipe.parse(recipe));
        }

        public Machine withRecipe(Recipe recipe) {
            return new Machine(recipe, ticks, angle, speed, gap, capacity, spread, variants);
        }

        public Machine withTicks(int ticks) {
            return new Machine(recipe, ticks, angle, speed, gap, capacity, spread, variants);
        }

        public Machine withAim(double angle, double speed) {
            return new Machine(recipe, ticks, angle, speed, gap, capacity, spread, variants);
        }

        public Machine withGap(int gap) {
            return new Machine(recipe, ticks, angle, speed, gap, capacity, spread, variants);
        }

        public Machine withCapacity(int capacity) {
            return new Machine(recipe, ticks, angle, speed, gap, capacity, spread, variants);
        }

        public Machine withSpread(double spread, int variants) {
            return new Machine(recipe, ticks, angle, speed, gap, capacity, spread, variants);
        }
    }

    /** Destroys what hits it. */
    record Wall() implements Part {}

    /** Bounces what hits it, keeping this share of the speed into it. */
    record Mirror(double restitution) implements Part {
        public Mirror {
            Numbers.require("restitution", restitution, 0, 100);
        }
    }

    /** Accelerates what is inside by {@code force} px/s² for the first {@code on} ticks of each {@code period}. */
    record Fan(double force, double angle, int period, int on) implements Part {
        public Fan {
            Numbers.requireWithin("force", force, Limits.MAGNITUDE);
            Numbers.requireWithin("angle", angle, Limits.MAGNITUDE);
            Numbers.require("period", period, 0, Limits.TICKS);
            Numbers.require("on", on, 0, Limits.TICKS);
            if (on >= period) { // Every way to say "always" is one value.
                period = 1;
                on = 1;
            }
        }

        /** A steady one that blows upwards, a little harder than the default gravity pulls. */
        public static Fan usual() {
            return new Fan(900, -90, 0, 0);
        }

        public boolean pulses() {
            return on < period;
        }

        public boolean blowsOn(long tick) {
            return tick % period < on;
        }
    }

    /** Moves what touches it to the centre of {@code target}, and turns its velocity by {@code turn} degrees. */
    record Portal(ObjectId target, double turn) implements Part {
        public Portal {
            Numbers.requireWithin("turn", turn, Limits.MAGNITUDE);
        }
    }

    /** A wall that is gone on each tick after one on which its {@code opener} was working. */
    record Door(@Nullable ObjectId opener) implements Part {}

    /** Scenery that a portal leads to. It has no effect of its own. */
    record Marker() implements Part {}
}
