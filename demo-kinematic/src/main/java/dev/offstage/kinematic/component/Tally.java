package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Marked;

/** The books of one kind of resource, on an entity of its own. */
@Marked
public final class Tally extends Component {
    public int kind;
    public String name = "";
    public long produced;
    public long consumed;
    public long lost;
}
