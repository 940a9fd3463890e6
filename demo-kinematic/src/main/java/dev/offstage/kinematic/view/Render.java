package dev.offstage.kinematic.view;

import com.artemis.PooledComponent;
import dev.offstage.core.state.Derived;
import dev.offstage.kinematic.plan.Part;
import org.jspecify.annotations.Nullable;

/** How a fixture or a resource looks, in real rooms. */
@Derived
public final class Render extends PooledComponent {
    /** 0xRRGGBB. A machine has the colour of its first product, or else of its first ingredient. */
    public int colour;

    /** A fixture's name, which may be empty, or a resource's kind. */
    public String label = "";

    /** What a fixture does, with the player's changes. Null for a resource. */
    public @Nullable Part part;

    @Override
    protected void reset() {
        colour = 0;
        label = "";
        part = null;
    }
}
