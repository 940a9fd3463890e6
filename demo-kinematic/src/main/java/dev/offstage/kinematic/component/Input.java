package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Marked;

/** What a machine takes in. */
@Marked
public final class Input extends Component {
    /** For one batch. */
    public Amounts needs = Amounts.NONE;

    /** Of each ingredient. */
    public int capacity;
}
