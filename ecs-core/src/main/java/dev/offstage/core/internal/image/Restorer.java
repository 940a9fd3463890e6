package dev.offstage.core.internal.image;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.artemis.ListenerGuard;
import dev.offstage.core.internal.graph.GraphRewriter;
import dev.offstage.core.internal.graph.OwnLambda;
import dev.offstage.core.internal.graph.PatchPlayer;
import dev.offstage.core.internal.graph.Thawer;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.TrackedTable.Role;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.OriginalComponents;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the world agree with an image, by writing its dirty rows. One object does one restore.
 *
 * <p>The game's callbacks run along the way and may write, create or delete anything. So whenever one has run, the world
 * is compared with the image again and repaired in another round, until a round runs none.
 */
public final class Restorer {
    /** Callbacks that keep undoing the restore get this many rounds before some are muted, and as many again before all are. */
    private static final int PATIENCE = 4;

    final Image image;
    private final Entities entities;
    private final Model model;
    private final IdAllocator allocator;
    private final ListenerGuard guard;
    private final TableImage ids;
    private final Touched touched;
    private final EntityWriter entityWriter;
    private final ComponentWriter components;
    private final TrackedWriter tracked;

    /** What entities get back, if this restore ends a discarded resimulation. */
    private final @Nullable OriginalComponents originals;

    /** Whether it replaces every entity. */
    boolean isLoad;

    private boolean reinstated;

    private int rounds;

    /** Finds where the settled world differs from the image, which the caller may then move to another time. Without a search it finds nothing yet. */
    Restorer(Image image, ListenerGuard guard, Touched touched, @Nullable Search search) {
        this.image = image;
        this.guard = guard;
        this.touched = touched;
        entities = image.entities;
        model = image.model;
        entityWriter = new EntityWriter(image, touched);
        components = new ComponentWriter(image, touched);
        tracked = new TrackedWriter(image);
        allocator = image.allocator;
        ids = image.ids;
        if (search != null) {
            findDirty(search);
        }
        // An entity born since the image was taken is not in it, even if it has both ids of one that is.
        entityWriter.replace(ids.dirty);
        originals = entities.takeOriginals();
        if (originals != null) {
            // Whoever has the id of a deleted entity is another, or has been through callbacks with other instances.
            entityWriter.replace(originals.deletedIn(image.block));
        }
    }

    /** Loads and verifies what a first restore would, which takes longer than a frame of a held rewind may. */
    static void loadClasses() {
        List<Class<?>> types = List.of(
                EntityWriter.class,
                ComponentWriter.class,
                TrackedWriter.class,
                Thawer.class,
                OwnLambda.class,
                GraphRewriter.class,
                PatchPlayer.class);
        for (Class<?> type : types) {
            load(type);
        }
    }

    private static void load(Class<?> type) {
        try {
            Class.forName(type.getName(), true, type.getClassLoader());
        } catch (ClassNotFoundException impossible) {
            throw new AssertionError(impossible);
        }
        for (Class<?> nested : type.getDeclaredClasses()) {
            load(nested);
        }
    }

    /** Has the restore delete and recreate every entity, so that no derived component outlives it. */
    Restorer replacingEveryEntity() {
        isLoad = true;
        model.components().forEach(ComponentTable::beginLoad);
        ids.dirty.set(0, Math.max(0, allocator.end() - ids.first));
        entityWriter.replace(ids.dirty);
        return this;
    }

    /** Whether there is anything to write. */
    boolean isNeeded() {
        for (TableImage tableImage : image.tableImages()) {
            if (isComparedLast(tableImage)) {
                image.scan.findDirty(tableImage, Search.UNMARKED, false);
            }
            if (!tableImage.dirty.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Adds what has been marked since the world was compared. */
    void findMarkedAgain() {
        findDirtyEntities(Search.MARKED, false);
    }

    /**
     * Call once a restore is over. Finds the entities whose state is not as it left them, and returns whether there are any. A
     * restore may leave an equal object in the place of the recorded one, which is no difference.
     */
    boolean findWritesOfListeners() {
        findDirtyEntities(Search.UNMARKED, true);
        entityWriter.replace(ids.dirty);
        for (TableImage tableImage : image.tableImages()) {
            if (tableImage.table.isByEntity() && !tableImage.dirty.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void findDirtyEntities(Search search, boolean byContent) {
        List<TableImage> tableImages = image.beginScan();
        for (int i = 0; i < tableImages.size(); i++) {
            if (tableImages.get(i).table.isByEntity()) {
                image.scan.findDirty(tableImages.get(i), search, byContent);
            }
        }
    }

    /** Leaves the guard on, for the callbacks that restore listeners cause. */
    void write() {
        try {
            guard.begin(ListenerGuard.Muting.NOBODY, image.block);
            guard.takeRan();
            boolean linked = false;
            while (true) {
                deleteEntities();
                if (guard.takeRan()) {
                    findDirty(Search.UNMARKED);
                }
                reinstated &= !entityWriter.createMissing();
                reinstateOriginals();
                boolean resetsLate = components.removePooled();
                components.shareInstances();
                components.write();
                tracked.write(rolesForCallbacks());
                entities.settle();
                model.releaseForeign();
                boolean relinked = !linked && updateLinks();
                linked = true;
                boolean repoints = hasReplacedHeldComponent();
                if (!guard.takeRan() && !relinked && !resetsLate && !repoints) {
                    break;
                }
                entities.settle();
                nextRound();
                findDirty(Search.UNMARKED);
            }
        } finally {
            for (ComponentTable table : model.components()) {
                table.endRestore();
            }
        }
        if (rounds >= PATIENCE) {
            guard.begin(ListenerGuard.Muting.NOBODY, image.block);
        }
        writeTracked();
        image.finish();
    }

    /** A value that was as it should be may hold a component that has since been replaced, and no mark says so. */
    private boolean hasReplacedHeldComponent() {
        if (!model.index().hasFoundAny()) {
            return false;
        }
        tracked.write(EnumSet.of(Role.GAME)); // which may take a component back from an entity
        boolean replaced = model.index().pollReplaced();
        if (replaced) {
            image.distrustMarks();
        }
        return replaced;
    }

    /** Makes all tracked state agree with the image. */
    void writeTracked() {
        tracked.write(EnumSet.allOf(Role.class));
        model.releaseForeign();
    }

    private static Set<Role> rolesForCallbacks() {
        Set<Role> roles = EnumSet.noneOf(Role.class);
        for (Role role : Role.values()) {
            if (role.isForCallbacks()) {
                roles.add(role);
            }
        }
        return roles;
    }

    private void nextRound() {
        if (++rounds == PATIENCE) {
            guard.begin(ListenerGuard.Muting.CREATORS, image.block);
        } else if (rounds == 2 * PATIENCE) {
            guard.begin(ListenerGuard.Muting.EVERYBODY, image.block);
        } else if (rounds > 4 * PATIENCE) {
            throw new OffstageException("The world keeps changing while it is restored. Have link listeners do nothing"
                    + " while Simulation.isRestoring().");
        }
    }

    private void findDirty(Search search) {
        List<TableImage> tableImages = image.beginScan();
        for (int i = 0; i < tableImages.size(); i++) {
            if (!isComparedLast(tableImages.get(i))) {
                image.scan.findDirty(tableImages.get(i), search, false);
            }
        }
    }

    /** The game's tracked state can be large. It is compared only as it is written, after all callbacks. */
    private static boolean isComparedLast(TableImage tableImage) {
        return tableImage.table instanceof TrackedTable table && table.role() == Role.GAME;
    }

    /** Deletes whoever does not own their id in the image, and then whoever the callbacks for that have created. */
    private void deleteEntities() {
        long firstNewcomer = image.block.counter().next();
        for (int pass = 0; entityWriter.deleteStrays(firstNewcomer); pass++) {
            if (pass > 0) {
                nextRound();
            }
            entities.settle();
            model.releaseForeign();
            image.scan.findDirty(ids, Search.UNMARKED, false);
        }
    }

    private void reinstateOriginals() {
        if (originals != null && !reinstated) {
            reinstated = true;
            originals.forEachIn(image.block, entity -> {
                if (allocator.slot(entity) > 0) {
                    Reinstater.reinstate(
                            entity,
                            originals,
                            model,
                            table -> image.tableImage(table).markDirty(entity));
                }
            });
        }
    }

    /** Tells link listeners of the links that changed. They may write, and the manager may clear a reference. */
    private boolean updateLinks() {
        Links links = model.tracking().links();
        return links != null
                && image.isSimulation()
                && (!touched.changed.isEmpty() || !touched.deleted.isEmpty())
                && links.announce();
    }
}
