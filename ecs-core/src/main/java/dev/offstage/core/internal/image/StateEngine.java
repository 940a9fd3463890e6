package dev.offstage.core.internal.image;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.ListenerGuard;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.image.RestoreListeners.Author;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.Watched;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.IdentityHashMap;
import java.util.List;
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

        WeakReference<@Nullable Image> trackingImage = new WeakReference<>(null);
    }

    /**
     * Who hears of each round of a restore. A further round undoes what listeners and hooks wrote in the one before, and
     * those that write again and again are left out of the last ones.
     */
    private static final List<Author> ROUNDS = List.of(Author.GAME, Author.GAME, Author.PLUGIN, Author.CORE);

    private final Entities entities;
    private final Activity activity;
    private final Model model;
    private final boolean checkMarks;
    private final ListenerGuard guard;
    private final ListenerFlags flags;
    private final RestoreListeners listeners;
    private final IdentityHashMap<IdBlock, Status> statuses = new IdentityHashMap<>();

    /** The image that is frozen. It is held softly, because it only makes the next frozen image quicker and smaller. */
    private SoftReference<@Nullable Image> freezer = new SoftReference<>(null);

    /** The count of interruptions when that last agreed with the world. */
    private long frozenAt;

    private WeakReference<@Nullable Image> editsImage = new WeakReference<>(null);
    private long restores;
    private Runnable onReplaced = () -> {};

    public StateEngine(Entities entities, Activity activity, Model model, boolean checkMarks) {
        this.entities = entities;
        this.activity = activity;
        this.model = model;
        this.checkMarks = checkMarks;
        guard = entities.subscriptions().guard();
        flags = new ListenerFlags(model);
        listeners = new RestoreListeners(activity, flags);
        activity.afterTick(model.componentMarks()::endTick);
    }

    /** The tables that logical state consists of. */
    public Model model() {
        return model;
    }

    public RestoreListeners listeners() {
        return listeners;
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
        return new Image(entities, model, block, false).capture();
    }

    /** An immutable copy of the simulation as it is now. It costs a comparison, and a copy of the pages that changed. */
    public FrozenImage freeze() {
        return freeze(Search.EVERYTHING);
    }

    /** The same, but it trusts change marks as a record does, and so compares only what is marked or has no marks. */
    public FrozenImage keyframe() {
        return freeze(Search.UNMARKED);
    }

    /**
     * Does a little of the next {@link #keyframe}'s work now, so that it can be spread over some ticks. Returns false once
     * only what has changed meanwhile is left.
     */
    public boolean prepareKeyframe() {
        return freezer(Search.UNMARKED).catchUp.slice();
    }

    private FrozenImage freeze(Search search) {
        return freezer(search).capture(search).freeze();
    }

    private Image freezer(Search search) {
        activity.partial().requireWhole();
        entities.settle();
        Image image = freezer.get();
        if (image == null) {
            image = emptyImage();
            freezer = new SoftReference<>(image);
        }
        if (search == Search.UNMARKED) {
            image.followMarks();
            image.checksMarks = checkMarks;
        }
        if (frozenAt != activity.interruptions()) {
            image.distrustMarks();
            frozenAt = activity.interruptions();
        }
        return image;
    }

    /** Has the next {@link #freeze} share this image's pages where it can. */
    public void freezeNextAgainst(Image image) {
        retire(freezer);
        freezer = new SoftReference<>(imageOf(image.freeze()));
    }

    private static void retire(Reference<@Nullable Image> reference) {
        Image image = reference.get();
        if (image != null) {
            image.ignoreMarks();
        }
    }

    /** Returns the digest that the simulation had when the image was frozen. */
    public long digestOf(FrozenImage frozen) {
        return Digest.of(model, entities.allocator().main().first(), frozen);
    }

    /** An image with the frozen one's rows. It copies a page only before it writes to it. */
    public Image imageOf(FrozenImage frozen) {
        Image image = emptyImage();
        image.tableImages().forEach(tableImage -> tableImage.share(frozen.pages(tableImage.table)));
        return image;
    }

    /** Takes the world back to a frozen image of its own past. To a tracking image, that is an edit like any other. */
    public void restore(FrozenImage frozen) {
        restore(imageOf(frozen), () -> {});
    }

    /**
     * The same, but it trusts change marks as {@link #keyframe} does. It compares the frozen image with the last keyframe
     * instead of the world, and the next keyframe then costs only what has changed since this restore.
     */
    public void restoreKeyframe(FrozenImage frozen) {
        Image present = capturePresent();
        Image image = imageOf(frozen);
        image.followMarks();
        boolean finished = false;
        try {
            if (present != null) {
                ImageDifferences.markRowsToWrite(image, present);
            }
            restore(image, present != null ? Search.MARKED : Search.UNMARKED, () -> {});
            retire(freezer);
            freezer = new SoftReference<>(image);
            frozenAt = statusOf(image.block).movedAt;
            finished = true;
        } finally {
            if (!finished) {
                image.ignoreMarks();
            }
        }
    }

    /** Returns the freezer, brought up to date, or null if the world or its marks are in doubt. */
    private @Nullable Image capturePresent() {
        Status status = statusOf(entities.allocator().main());
        entities.settle();
        if (status.torn || status.movedAt != activity.interruptions()) {
            return null;
        }
        try {
            return freezer(Search.UNMARKED).capture(Search.UNMARKED);
        } catch (OffstageException unreadable) { // a restore overwrites such a value
            return null;
        }
    }

    /** An image of the simulation that has no rows yet, for the caller to fill. */
    public Image emptyImage() {
        return new Image(entities, model, entities.allocator().main(), false);
    }

    /**
     * An empty image that follows every kind of change mark, so that keeping it up to date costs what changed. The block's
     * last such image compares everything from now on.
     */
    public Image trackingImage(IdBlock block) {
        flags.findFlags();
        Image image = new Image(entities, model, block, false);
        image.followMarks();
        image.records = true;
        image.checksMarks = checkMarks;
        retire(statusOf(block).trackingImage);
        statusOf(block).trackingImage = new WeakReference<>(image);
        return image;
    }

    /**
     * An empty image for finding what is written between ticks. It follows the tables' marks. The last
     * such image compares everything from now on.
     */
    public Image imageForEdits() {
        Image image = imageFollowingMarks();
        retire(editsImage);
        editsImage = new WeakReference<>(image);
        return image;
    }

    /** The same, beside any other. Call {@link Image#ignoreMarks} when it is no longer needed. */
    public Image imageFollowingMarks() {
        Image image = emptyImage();
        image.followMarks();
        image.checksMarks = checkMarks;
        return image;
    }

    /** Goes up whenever an image is written into the simulation. */
    public long restores() {
        return restores;
    }

    /**
     * Makes the world agree with an image.
     *
     * @param move runs once the world has been compared with the image. It may change the image's rows, and marks those
     *     as dirty
     */
    public void restore(Image image, Runnable move) {
        restore(image, Search.UNMARKED, move);
    }

    private void restore(Image image, Search search, Runnable move) {
        Status status = statusOf(image.block);
        entities.settle();
        boolean rebuild = status.movedAt != activity.interruptions();
        Restorer restorer = compare(image, rebuild ? Search.UNMARKED : search, rebuild);
        status.torn = true;
        move.run();
        run(restorer, rebuild);
        status.movedAt = status.rebuiltAt;
    }

    /** Readies the world for {@link #restoreWatched}, and guards its mappers. Call it before any system is initialized. */
    public void guardMappers() {
        model.componentMarks().guardMappers(activity.partial()::require);
        Restorer.loadClasses();
    }

    /** An empty image of the entities that are watched now. */
    public WatchedImage watchedImage(Watched watched, Watched.View view) {
        return new WatchedImage(emptyImage(), watched, view);
    }

    /** Whether no rebuild is due, which part of a world could not be given. */
    public boolean canRestoreWatched() {
        return statusOf(entities.allocator().main()).movedAt == activity.interruptions();
    }

    /**
     * Makes the watched entities agree with an image that has been moved to another tick. From then on the world counts as
     * torn, and the restore that makes it whole has to be a rebuild.
     *
     * @param anew whether the image may have differed from the world before it was moved, beyond what the marks say
     */
    public void restoreWatched(WatchedImage image, Watched.View view, boolean anew) {
        entities.settle();
        image.beginWriting(view, anew);
        try {
            restore(image.image(), () -> {});
        } finally {
            image.endWriting();
            statusOf(entities.allocator().main()).torn = true;
        }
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
        Restorer restorer = compare(image, Search.UNMARKED, rebuild);
        if (restorer.isNeeded() || status.torn) {
            run(restorer, rebuild);
        }
    }

    /** Rebuilds the simulation's derived state now, from logical state alone. */
    public void rebuild() {
        activity.interrupt();
        restore(capture(), () -> {});
    }

    /** Whether the block's last restore stopped before its logical state was whole. */
    public boolean isTorn(IdBlock block) {
        return statusOf(block).torn;
    }

    /** Refuses an action that would keep a state in which the world never was. */
    public void requireWhole(IdBlock block, String action) {
        if (block == entities.allocator().main()) {
            activity.partial().requireWhole();
        }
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
            // This restore uses the rebuild up, but may leave an unmarked write as it is.
            Image tracking = statusOf(image.block).trackingImage.get();
            if (tracking != null) {
                tracking.distrustMarks();
            }
        }
        return new Restorer(image, guard, statusOf(image.block).touched, search);
    }

    /** What a subscription listener throws is thrown on once the restore is complete. */
    private void run(Restorer restorer, boolean rebuild) {
        Image image = restorer.image;
        restores += image.isSimulation() ? 1 : 0;
        long interruptions = activity.interruptions();
        flags.beginRestore(restorer.isLoad);
        RuntimeException failure;
        boolean finished = false;
        boolean borrowsMarks = image.followMarks(); // to find what listeners write
        try {
            Restorer round = restorer;
            for (int i = 0; i < ROUNDS.size() && runOnce(round, rebuild && i == 0, ROUNDS.get(i)); i++) {
                entities.settle();
                round = new Restorer(image, guard, statusOf(image.block).touched, null);
                if (!round.findWritesOfListeners()) {
                    break;
                }
            }
            finished = true;
        } finally {
            if (borrowsMarks) {
                image.ignoreMarks();
            }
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

    /** Says whether any of the game's code may have run after logical state was in place. */
    private boolean runOnce(Restorer restorer, boolean rebuild, Author audience) {
        Image image = restorer.image;
        Status status = statusOf(image.block);
        status.torn = true;
        activity.setRestoring(true);
        boolean gameRan;
        try {
            if (listeners.before(audience)) {
                entities.settle();
                restorer.findMarkedAgain();
            }
            flags.keepThrough(restorer::write);
            status.torn = false;
            RestoreOutcome outcome = status.touched.outcome(image, rebuild);
            gameRan = listeners.after(audience, outcome);
            status.touched.clear();
            if (rebuild) {
                model.giveBackAll(image.block);
            }
            gameRan |= audience != Author.CORE && model.rebuildDerived();
            entities.settle();
            if (rebuild) {
                entities.subscriptions().repeatLostInserts();
                entities.settle();
            }
        } finally {
            activity.setRestoring(false);
            guard.end();
        }
        gameRan |= guard.takeRan();
        if (gameRan) {
            // No listener hears of this: hooks often draw random numbers, and nothing is derived from those.
            flags.keepThrough(restorer::writeTracked);
        }
        return gameRan;
    }
}
