package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.Kernel;
import java.util.ArrayList;
import java.util.List;

/** The game's actions to run after each call that its loop makes to history between ticks. */
public final class IdleActions {
    private final Kernel kernel;
    private final List<Runnable> actions = new ArrayList<>();
    private int holds;

    IdleActions(Kernel kernel) {
        this.kernel = kernel;
    }

    public void add(Runnable action) {
        actions.add(action);
    }

    /** Begins a call, such as a playhead's, whose own records are no time for the actions. {@link #release} ends it. */
    public void hold() {
        holds++;
    }

    public void release() {
        holds--;
    }

    /** Does nothing while ticks are resimulated. Called from an action after a tick, it waits until those are all over. */
    public void run() {
        if (actions.isEmpty() || holds > 0 || kernel.activity().isResimulating()) {
            return;
        }
        if (kernel.activity().isEndingTick()) {
            kernel.activity().endProcessWith(this::run);
        } else {
            hold();
            try {
                for (int i = 0; i < actions.size(); i++) {
                    actions.get(i).run();
                }
            } finally {
                release();
            }
        }
    }
}
