package dev.offstage.fidelity.internal.meetings;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Marked;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The component of an entity that has been the first of a meeting. Its name and field are in saves and digests. */
@Marked
@Fluid(exclude = true)
public final class Company extends Component {
    /** For each entity that it is together with, in ascending order: its stable id times a million, plus the rule's code. */
    LongArrayList seconds = new LongArrayList(2);

    /** For Artemis. */
    public Company() {}
}
