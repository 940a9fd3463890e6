package dev.offstage.kinematic.view;

import com.artemis.Component;
import dev.offstage.core.state.Derived;

/** Marks a machine whose room is abstract. */
@Derived
public final class Unwatched extends Component {}
