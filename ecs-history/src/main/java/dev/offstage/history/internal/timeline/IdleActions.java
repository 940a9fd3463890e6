package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.world.Activity;
import java.util.ArrayList;
import java.util.List;

/** The game's actions to run after each call that its loop makes to history between ticks. */
public final class IdleActions {
    private final Activity activity;
    private final List<Runnable> actions = new ArrayList<>();
    private int holds;

    IdleActions(Activity activity) {
        this.activity = activity;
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
        if (actions.isEmpty() || holds > 0 || activity.isResimulating()) {
            return;
        }
        if (activity.isEndingTick()) {
            activity.endProcessWith(this::run);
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
