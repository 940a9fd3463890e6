package dev.offstage.fidelity.internal.walkers;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Marked;

/** The component of an entity that holds keys. Its name and fields are in saves and digests. */
@Marked
@Fluid(exclude = true)
public final class Keyring extends Component {
    /** In ascending order. */
    long[] keys = {};

    /** For Artemis. */
    public Keyring() {}
}
