package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Marked;

/** What a machine launches, from where and how fast. */
@Marked
public final class Output extends Component {
    public Amounts batch = Amounts.NONE;

    /** How many of the current batch have left. */
    public int launched;

    /** Ticks between two products of a batch. */
    public int gap;

    public double x;
    public double y;
    /** In px/s, before the spread. */
    public double vx;

    public double vy;

    /** Degrees either way. */
    public double spread;

    /** Distinct angles in the spread, or 0 for any. */
    public int variants;

    /** How often the dice have been rolled for the spread. */
    public long rolls;

    /** The machine's room, which never changes; -1 until it has been looked up. */
    @Derived
    public int room = -1;
}
