package dev.offstage.core;

import dev.offstage.core.internal.Kernel;

/**
 * The entities that a restore touched. The arrays are in ascending id order; they are shared between listeners, so do
 * not change them. An id that passed to another entity is among both the deleted and the created.
 */
public final class Restore {
    private final Kernel.Outcome outcome;

    Restore(Kernel.Outcome outcome) {
        this.outcome = outcome;
    }

    /** Entities that came back. They have their logical components only. */
    public int[] created() {
        return outcome.created();
    }

    /** Entities that went. Their components are gone. */
    public int[] deleted() {
        return outcome.deleted();
    }

    /** Living entities with a component that was written, added or removed. The created ones are among them. */
    public int[] changed() {
        return outcome.changed();
    }

    /** Whether the simulation was restored, rather than a time stream beside it. */
    public boolean isSimulation() {
        return outcome.simulation();
    }
}
