package dev.offstage.core.internal.image;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.artemis.ListenerGuard;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.InstanceGroups;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.OriginalComponents;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the world agree with an image, by writing its dirty rows. One object does one restore.
 *
 * <p>The game's callbacks run along the way and may write, create or delete anything. So whenever one has run, the world
 * is compared with the image again and repaired in another round, until a round runs none.
 */
public final class Restorer {
    /** What is read ahead for this many rows is still in the cache when they are written. */
    private static final int BATCH = 128;

    /** Callbacks that keep undoing the restore get this many rounds before some are muted, and as many again before all are. */
    private static final int PATIENCE = 4;

    final Image image;
    private final Entities entities;
    private final Model model;
    private final World world;
    private final IdAllocator allocator;
    private final ListenerGuard guard;
    private final TableImage ids;

    private final Touched touched;

    /** What entities get back, if this restore ends a discarded resimulation. */
    private final @Nullable OriginalComponents originals;

    private boolean reinstated;

    /** Counted from the block's first id. */
    private final BitSet strangers = new BitSet();

    private final IntArrayList batch = new IntArrayList(0);
    private int rounds;

    /** Finds where the settled world differs from the image, which the caller may then move to another time. Without a search it finds nothing yet. */
    Restorer(Image image, ListenerGuard guard, Touched touched, @Nullable Search search) {
        this.image = image;
        this.guard = guard;
        this.touched = touched;
        entities = image.entities;
        model = image.model;
        world = entities.world();
        allocator = image.allocator;
        ids = image.ids;
        if (search != null) {
            findDirty(search);
        }
        // An entity born since the image was taken is nobody in it, even if it has somebody's id and number.
        strangers.or(ids.dirty);
        originals = entities.takeOriginals();
        if (originals != null) {
            // Whoever has the id of a deleted entity is another, or has been through callbacks with other instances.
            strangers.or(originals.deletedIn(image.block));
            ids.dirty.or(strangers);
        }
    }

    /** Has the restore delete and recreate every entity, so that no derived component outlives it. */
    Restorer replacingEveryEntity() {
        model.components().forEach(ComponentTable::beginLoad);
        strangers.set(0, Math.max(0, allocator.end() - ids.first));
        ids.dirty.or(strangers);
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
     * Call once a restore is over. Finds the entities whose state is not as it left them, and says whether there are any. A
     * restore may leave an equal object in the place of the recorded one, which is no difference.
     */
    boolean findWritesOfListeners() {
        findDirtyEntities(Search.UNMARKED, true);
        strangers.or(ids.dirty);
        return image.tableImages().stream().anyMatch(it -> it.table.isByEntity() && !it.dirty.isEmpty());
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
                createEntities();
                reinstateOriginals();
                boolean resetsLate = removeComponents();
                shareInstances();
                writeComponents();
                writeTracked(TrackedTable.Role::isForCallbacks);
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
            model.components().forEach(ComponentTable::endRestore);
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
        writeTracked(role -> role == TrackedTable.Role.GAME); // which may take a component back from an entity
        boolean replaced = model.index().pollReplaced();
        if (replaced) {
            image.distrustMarks();
        }
        return replaced;
    }

    /** Makes all tracked state agree with the image. */
    void writeTracked() {
        writeTracked(role -> true);
        model.releaseForeign();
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
        return tableImage.table instanceof TrackedTable table && table.role() == TrackedTable.Role.GAME;
    }

    private long slotInImage(int entity) {
        return longInImage(ids, entity);
    }

    private static long longInImage(TableImage table, int entity) {
        return LongTable.valueOf(table.pageOrNone(table.pageOf(entity)), table.rowOf(entity));
    }

    /** Deletes whoever does not own their id in the image, and then whoever the callbacks for that have created. */
    private void deleteEntities() {
        long firstNewcomer = image.block.counter().next();
        for (int pass = 0; ; pass++) {
            boolean any = false;
            for (int row = ids.dirty.nextSetBit(0); row >= 0; row = ids.dirty.nextSetBit(row + 1)) {
                long slot = allocator.slot(ids.first + row);
                if (slot > 0 && (slot != slotInImage(ids.first + row) || slot >= firstNewcomer || strangers.get(row))) {
                    delete(row);
                    any = true;
                }
            }
            strangers.clear();
            if (!any) {
                return;
            }
            if (pass > 0) {
                nextRound();
            }
            entities.settle();
            model.releaseForeign();
            image.scan.findDirty(ids, Search.UNMARKED, false);
        }
    }

    private void delete(int row) {
        List<ComponentTable> tables = model.components();
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).releaseForeign(ids.first + row);
        }
        world.delete(ids.first + row);
        touched.deleted.set(row);
    }

    private void createEntities() {
        List<TableImage> tableImages = image.tableImages();
        for (int row = ids.dirty.nextSetBit(0); row >= 0; row = ids.dirty.nextSetBit(row + 1)) {
            int entity = ids.first + row;
            long slot = slotInImage(entity);
            if (slot > 0 && allocator.slot(entity) <= 0) {
                allocator.revive(world, entity);
                touched.created.set(row);
                reinstated = false;
                touched.changed.set(row);
                for (int i = 0; i < tableImages.size(); i++) {
                    TableImage tableImage = tableImages.get(i);
                    if (tableImage.table.isByEntity() && tableImage.has(entity)) {
                        tableImage.markDirty(entity);
                    }
                }
            }
            allocator.setSlot(entity, slot);
        }
        ids.dirty.clear();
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

    /**
     * Comes before any writing, because a pooled component's {@code reset()} may empty an object that another is about
     * to get back. Says whether such a reset has been delayed until the next flush.
     */
    private boolean removeComponents() {
        boolean delayed = false;
        List<TableImage> tableImages = image.tableImages();
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage tableImage = tableImages.get(i);
            if (tableImage.table instanceof ComponentTable table && table.poolsObjects()) {
                for (int row = tableImage.dirty.nextSetBit(0); row >= 0; row = tableImage.dirty.nextSetBit(row + 1)) {
                    int entity = tableImage.first + row;
                    if (allocator.slot(entity) > 0 && !tableImage.has(entity)) {
                        table.write(entity, tableImage.pageOrNone(row / TableImage.PAGE), row % TableImage.PAGE);
                        delayed |= table.isAboutToReset(entity);
                        tableImage.dirty.clear(row);
                        touched.changed.set(row);
                    }
                }
            }
        }
        return delayed;
    }

    /** Also comes before any writing, which would otherwise reach every holder of an instance. */
    private void shareInstances() {
        List<TableImage> tableImages = image.tableImages();
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage groups = tableImages.get(i);
            if (groups.table instanceof InstanceGroups table && !groups.dirty.isEmpty()) {
                TableImage components = image.tableImage(table.components());
                IntArrayList concerned = IntArrayList.toList(IntStream.range(ids.first, image.end())
                        .filter(entity -> groups.has(entity) || groups.dirty.get(entity - ids.first))
                        .filter(entity -> allocator.slot(entity) > 0 && components.has(entity)));
                concerned.forEach(entities::beforeRecomposing);
                table.distribute(concerned, entity -> longInImage(groups, entity), components::markDirty);
            }
        }
    }

    private void writeComponents() {
        List<TableImage> tableImages = image.tableImages();
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage tableImage = tableImages.get(i);
            if (!tableImage.table.isByEntity()) {
                continue;
            }
            for (int row = tableImage.dirty.nextSetBit(0); row >= 0; ) {
                batch.clear();
                for (; row >= 0 && batch.size() < BATCH; row = tableImage.dirty.nextSetBit(row + 1)) {
                    batch.add(tableImage.first + row);
                }
                writeBatch(tableImage);
            }
            touched.changed.or(tableImage.dirty);
            tableImage.dirty.clear();
        }
    }

    private void writeBatch(TableImage tableImage) {
        tableImage.prefetch(batch, 0, batch.size());
        tableImage.prefetchWorld(batch);
        Links links = model.tracking().links();
        DirtySet marks = tableImage.table.marking() == Table.Marking.PRESENCE ? null : tableImage.table.marks();
        for (int i = 0; i < batch.size(); i++) {
            int entity = batch.getInt(i);
            if (marks != null) {
                marks.mark(entity); // for the other images that follow them
            }
            if (allocator.slot(entity) > 0) {
                tableImage.table.write(
                        entity, tableImage.pageOrNone(tableImage.pageOf(entity)), tableImage.rowOf(entity));
            }
            if (links != null) {
                links.suspect(entity);
            }
        }
    }

    /** Compares afresh, because creating components and running callbacks can change any tracked state. */
    private void writeTracked(Predicate<TrackedTable.Role> which) {
        List<TableImage> tableImages = image.tableImages();
        int disturbed = writeTracked(tableImages, tableImages.size(), which);
        writeTracked(tableImages, disturbed, which);
    }

    /** Writes the first tables, and returns how many of them a setter or a constructor may have disturbed since. */
    private int writeTracked(List<TableImage> tableImages, int count, Predicate<TrackedTable.Role> which) {
        int disturbed = 0;
        for (int i = 0; i < count; i++) {
            TableImage tableImage = tableImages.get(i);
            if (tableImage.table instanceof TrackedTable table && which.test(table.role())) {
                tableImage.dirty.clear();
                image.scan.findDirty(tableImage, Search.UNMARKED, false);
                if (!tableImage.dirty.isEmpty()
                        && !write(table, tableImage)
                        && table.role() == TrackedTable.Role.GAME) {
                    disturbed = i + 1;
                }
                tableImage.dirty.clear();
            }
        }
        return disturbed;
    }

    /** Says whether it surely ran none of the game's code. */
    private static boolean write(TrackedTable table, TableImage tableImage) {
        if (tableImage.found.isEmpty()) { // what is there now cannot be read
            table.write(Table.NO_ENTITY, tableImage.pageOrNone(0), 0);
            return false;
        }
        return table.rewrite(tableImage.pageOrNone(0), tableImage.staged);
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
