package dev.offstage.core;

import dev.offstage.core.internal.image.RestoreOutcome;

/**
 * The entities that a restore touched. The arrays are in ascending id order; they are shared between listeners, so do
 * not change them. An id that passed to another entity is among both the deleted and the created.
 */
public final class Restore {
    private final RestoreOutcome outcome;

    Restore(RestoreOutcome outcome) {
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

    /**
     * Living entities with a component that was written, added or removed. The created ones are among them. In a
     * {@link #isRebuild rebuild}, every living entity.
     */
    public int[] changed() {
        return outcome.changed();
    }

    /** Whether the simulation was restored, rather than a time stream beside it. */
    public boolean isSimulation() {
        return outcome.simulation();
    }

    /**
     * Whether derived state has to be thrown away and built again from logical state alone, because an exception has
     * stopped a tick, an edit or a restore half way since the last one. {@link #created} and {@link #deleted} then
     * include what an unfinished restore did, of which a listener may have heard already.
     *
     * <p>A rebuild compares the whole world, whatever the change marks say. Offstage rebuilds what lies behind alarms,
     * gauges, rooms, flights, walkers, meetings and facets. Subscriptions' listeners hear what the exception kept from
     * them: an {@code inserted} that threw is called again if its entity is still there, and a {@code removed} that
     * threw is not.
     */
    public boolean isRebuild() {
        return outcome.rebuild();
    }
}
