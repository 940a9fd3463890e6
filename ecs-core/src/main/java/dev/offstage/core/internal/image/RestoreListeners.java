package dev.offstage.core.internal.image;

import dev.offstage.core.internal.world.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Those who hear of restores, in the order in which they were added. */
public final class RestoreListeners {
    /** Whose code a listener runs. As an audience, each stands for itself and those before it. */
    public enum Author {
        /** Core's alone, which writes no logical state. */
        CORE,
        /** A plugin's, which may call the game's hooks. */
        PLUGIN,
        GAME
    }

    private record Listener(Author author, Runnable before, Consumer<RestoreOutcome> after) {}

    private final List<Listener> listeners = new ArrayList<>();

    private final Activity activity;
    private final ListenerFlags flags;

    RestoreListeners(Activity activity, ListenerFlags flags) {
        this.activity = activity;
        this.flags = flags;
    }

    public void add(Author author, Runnable before, Consumer<RestoreOutcome> after) {
        listeners.add(new Listener(author, before, after));
    }

    /** Removes the listener that was added with this action. */
    public void remove(Consumer<RestoreOutcome> after) {
        listeners.removeIf(listener -> listener.after().equals(after));
    }

    /** Tells an audience that a restore begins, and says whether one of the game's listeners was among them. */
    boolean before(Author audience) {
        boolean game = false;
        for (Listener listener : listeners) {
            if (listener.author() == Author.GAME && audience == Author.GAME) {
                game = true;
                flags.watch(listener.before(), true);
            } else if (listener.author().compareTo(audience) <= 0) {
                listener.before().run();
            }
        }
        return game;
    }

    /** Tells an audience what a restore did, and says whether any code of the game's may have run. */
    boolean after(Author audience, RestoreOutcome outcome) {
        boolean game = false;
        for (Listener listener : listeners) {
            if (listener.author().compareTo(audience) <= 0) {
                game |= listener.author() != Author.CORE;
                tell(listener, outcome);
            }
        }
        return game;
    }

    private void tell(Listener listener, RestoreOutcome outcome) {
        if (listener.author() != Author.GAME) {
            listener.after().accept(outcome);
            return;
        }
        activity.setInHook(true);
        try {
            flags.watch(() -> listener.after().accept(outcome), false);
        } finally {
            activity.setInHook(false);
        }
    }
}
