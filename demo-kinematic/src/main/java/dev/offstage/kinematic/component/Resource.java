package dev.offstage.kinematic.component;

import com.artemis.PooledComponent;
import dev.offstage.core.state.Marked;

/** Something in the air. Where it is belongs to its flight. */
@Marked
public final class Resource extends PooledComponent {
    public static final double RADIUS = 4;
    public static final int LIFETIME_TICKS = 20 * 60;

    /** Numbered in the order in which recipes first named them; see {@link Tally}. */
    public int kind;

    @Override
    protected void reset() {
        kind = 0;
    }
}
