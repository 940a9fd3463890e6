package dev.offstage.core.internal.image;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.ListenerGuard;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Captures a world's logical state as an {@link Image}, restores an image, and has derived state rebuilt. All of it is
 * for between ticks, which the caller checks.
 */
public final class StateEngine {
    /** How the restores of one block of ids have gone. */
    private static final class Status {
        final Touched touched = new Touched();
        /** Whether a restore stopped while logical state was part of one moment and part of another. */
        boolean torn;
        /** The count of interruptions that the last rebuild made good. */
        long rebuiltAt;
        /** The same for the last seek or load. An undo may have rebuilt on the state of half a tick. */
        long movedAt;
    }

    private final Entities entities;
    private final Activity activity;
    private final Model model;
    private final boolean checkMarks;
    private final ListenerGuard guard;
    private final List<Runnable> beforeRestore = new ArrayList<>();
    private final List<Consumer<RestoreOutcome>> afterRestore = new ArrayList<>();
    private final IdentityHashMap<IdBlock, Status> statuses = new IdentityHashMap<>();
    private @Nullable ImageFreezer freezer;
    private Runnable onReplaced = () -> {};

    public StateEngine(Entities entities, Activity activity, Model model, boolean checkMarks) {
        this.entities = entities;
        this.activity = activity;
        this.model = model;
        this.checkMarks = checkMarks;
        guard = entities.subscriptions().guard();
    }

    /** The tables that logical state consists of. */
    public Model model() {
        return model;
    }

    public void addRestoreListener(Runnable before, Consumer<RestoreOutcome> after) {
        beforeRestore.add(before);
        afterRestore.add(after);
    }

    /** Sets what is done once {@link #replace} has succeeded. */
    public void onReplaced(Runnable action) {
        onReplaced = action;
    }

    /** Keeps subscription listeners of these types from hearing of restores. */
    public void mute(List<Class<?>> types) {
        guard.mute(types);
    }

    /** A copy of the simulation as it is now. {@link Image#capture} brings it up to date again. */
    public Image capture() {
        entities.settle();
        return emptyImage().capture();
    }

    /** The same for any block of ids. */
    public Image capture(IdBlock block) {
        entities.settle();
        return new Image(entities, model, block, Image.Marks.IGNORED).capture();
    }

    /** An immutable copy of the simulation as it is now. It costs a comparison, and a copy of the pages that changed. */
    public FrozenImage freeze() {
        entities.settle();
        return freezer().freeze();
    }

    /** Has the next {@link #freeze} share this image's pages where it can. Nobody may write to those from now on. */
    public void freezeNextAgainst(Image image) {
        freezer().startFrom(image);
    }

    private ImageFreezer freezer() {
        if (freezer == null) {
            freezer = new ImageFreezer(emptyImage());
        }
        return freezer;
    }

    /** An image to restore from. It has the frozen one's very pages, so it must be neither captured into nor moved. */
    public Image imageOf(FrozenImage frozen) {
        Image image = emptyImage();
        image.tableImages().forEach(tableImage -> tableImage.share(frozen.pages(tableImage.table)));
        return image;
    }

    /** Takes the world back to a frozen image of its own past. To a tracking image, that is an edit like any other. */
    public void restore(FrozenImage frozen) {
        restore(imageOf(frozen), Search.THOROUGH, () -> {});
    }

    /** An image of the simulation that has no rows yet, for the caller to fill. */
    public Image emptyImage() {
        return new Image(entities, model, entities.allocator().main(), Image.Marks.IGNORED);
    }

    /** An empty image that takes over the block's change marks, so that keeping it up to date costs what changed. */
    public Image trackingImage(IdBlock block) {
        return new Image(entities, model, block, checkMarks ? Image.Marks.CHECKED : Image.Marks.TRUSTED);
    }

    /**
     * Makes the world agree with an image.
     *
     * @param move runs once the world has been compared with the image. It may change the image's rows, and marks those
     *     as dirty
     */
    public void restore(Image image, Search search, Runnable move) {
        Status status = statusOf(image.block);
        entities.settle();
        boolean rebuild = status.movedAt != activity.interruptions();
        Restorer restorer = compare(image, search, rebuild);
        status.torn = true;
        move.run();
        run(restorer, rebuild);
        status.movedAt = status.rebuiltAt;
    }

    /** Restores an image from elsewhere. Every entity is made anew, so that no derived component outlives that. */
    public void replace(Image image) {
        Status status = statusOf(image.block);
        entities.settle();
        boolean rebuild = status.movedAt != activity.interruptions();
        run(compare(image, Search.NONE, rebuild).replacingEveryEntity(), rebuild);
        status.movedAt = status.rebuiltAt;
        onReplaced.run();
    }

    /** Takes back what has happened since an image was captured. If nothing has, nobody hears of a restore. */
    public void undo(Image image) {
        Status status = statusOf(image.block);
        entities.settle();
        boolean rebuild = status.rebuiltAt != activity.interruptions();
        Restorer restorer = compare(image, Search.THOROUGH, rebuild);
        if (restorer.isNeeded() || status.torn) {
            run(restorer, rebuild);
        }
    }

    /** Rebuilds the simulation's derived state now, from logical state alone. */
    public void rebuild() {
        activity.interrupt();
        restore(capture(), Search.THOROUGH, () -> {});
    }

    /** Whether the block's last restore stopped before its logical state was whole. */
    public boolean isTorn(IdBlock block) {
        return statusOf(block).torn;
    }

    /** Refuses an action that would keep a state in which the world never was. */
    public void requireWhole(IdBlock block, String action) {
        if (isTorn(block)) {
            throw new OffstageException("Cannot " + action + ": an exception stopped the last seek or load half way."
                    + " Seek or load again first.");
        }
    }

    /** Takes the block's state for whole as it is, as when a new level begins. */
    public void acceptAsWhole(IdBlock block) {
        statusOf(block).torn = false;
    }

    private Status statusOf(IdBlock block) {
        return statuses.computeIfAbsent(block, unused -> new Status());
    }

    private Restorer compare(Image image, Search search, boolean rebuild) {
        if (rebuild) {
            image.distrustMarks();
        }
        return new Restorer(image, guard, statusOf(image.block).touched, search);
    }

    /** What a subscription listener throws is thrown on once the restore is complete. */
    private void run(Restorer restorer, boolean rebuild) {
        Image image = restorer.image;
        long interruptions = activity.interruptions();
        RuntimeException failure;
        boolean finished = false;
        try {
            if (runOnce(restorer, rebuild)) {
                // Rebuilding derived components has run callbacks, which may have written logical ones.
                entities.settle();
                Restorer mender = compare(image, Search.THOROUGH, false);
                if (mender.isNeeded()) {
                    runOnce(mender, false);
                }
            }
            finished = true;
        } finally {
            failure = guard.takeFailure();
            if (!finished || failure != null) {
                activity.interrupt();
                image.distrustMarks();
            }
        }
        if (failure != null) {
            throw failure;
        }
        statusOf(image.block).rebuiltAt = interruptions;
    }

    /** Says whether a subscription listener ran after logical state was in place. */
    private boolean runOnce(Restorer restorer, boolean rebuild) {
        Image image = restorer.image;
        Status status = statusOf(image.block);
        status.torn = true;
        activity.setRestoring(true);
        try {
            beforeRestore.forEach(Runnable::run);
            restorer.write();
            status.torn = false;
            RestoreOutcome outcome = status.touched.outcome(image, rebuild);
            afterRestore.forEach(listener -> listener.accept(outcome));
            status.touched.clear();
            if (rebuild) {
                model.giveBackAll(image.block);
            }
            model.rebuildDerived();
            entities.settle();
            if (rebuild) {
                entities.subscriptions().repeatLostInserts();
                entities.settle();
            }
        } finally {
            activity.setRestoring(false);
            guard.end();
        }
        restorer.writeTracked(); // hooks that rebuild derived state may have drawn random numbers
        return guard.takeRan();
    }
}
