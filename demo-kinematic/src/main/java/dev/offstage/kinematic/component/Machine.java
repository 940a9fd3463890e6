package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Marked;
import dev.offstage.fidelity.Launcher;
import org.jspecify.annotations.Nullable;

/**
 * A machine, with its input, its storage and its output. Every cycle touches them all, so they are one component. When
 * its next step is due is in its alarm.
 */
@Marked
public final class Machine extends Component {
    public enum State {
        WAITING,
        WORKING,
        LAUNCHING
    }

    /**
     * What a machine takes in.
     *
     * @param needs for one batch
     * @param capacity of each ingredient
     */
    @Immutable
    public record Input(Amounts needs, int capacity) {
        public static final Input NONE = new Input(Amounts.NONE, 0);
    }

    /**
     * What a machine launches.
     *
     * @param gap ticks between two products of a batch
     * @param spread degrees either way
     * @param variants distinct angles in the spread, or 0 for any
     */
    @Immutable
    public record Output(Amounts batch, int gap, double spread, int variants) {
        public static final Output NONE = new Output(Amounts.NONE, 0, 0, 0);
    }

    public static final int[] NO_STOCK = {};

    public State state = State.WAITING;

    /** How long the work on one batch takes. */
    public int ticks;

    public boolean opensDoors;

    public Input input = Input.NONE;

    /** The stock of each ingredient, in the order of the input's needs. Machines share these arrays: replace it to change it. */
    @Immutable
    public int[] storage = NO_STOCK;

    public Output output = Output.NONE;

    /** Where its products start and how fast, before the spread. Null only until it is first set up. */
    public @Nullable Launcher launcher;

    /** How many of the current batch have left. */
    public int launched;

    /** How often the dice have been rolled for the spread. */
    public long rolls;
}
