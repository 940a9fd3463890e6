package dev.offstage.kinematic.component;

import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;
import org.jspecify.annotations.Nullable;

/** What the player changed about a machine. Null means "as on the map". */
public record Overrides(@Nullable Aim aim, @Nullable Recipe recipe) {
    public static final Overrides NONE = new Overrides(null, null);

    /** Degrees, and px/s. */
    public record Aim(double angle, double speed) {}

    public Overrides withAim(double angle, double speed) {
        return new Overrides(new Aim(angle, speed), recipe);
    }

    public Overrides withRecipe(Recipe recipe) {
        return new Overrides(aim, recipe);
    }

    Part.Machine applyTo(Part.Machine drawn) {
        Part.Machine aimed = aim == null ? drawn : drawn.withAim(aim.angle(), aim.speed());
        return recipe == null ? aimed : aimed.withRecipe(recipe);
    }
}
