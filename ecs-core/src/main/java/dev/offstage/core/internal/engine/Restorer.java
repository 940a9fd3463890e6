package dev.offstage.core.internal.engine;

import com.artemis.World;
import com.artemis.link.EntityLinkManager;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.engine.Image.Search;
import dev.offstage.core.internal.engine.table.ComponentTable;
import dev.offstage.core.internal.engine.table.LongTable;
import dev.offstage.core.internal.engine.table.Table;
import dev.offstage.core.internal.engine.table.TrackedTable;
import dev.offstage.core.internal.ids.IdAllocator;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Makes the world agree with an image, by writing its dirty rows. One object does one restore.
 *
 * <p>The game's callbacks run along the way and may write, create or delete anything. So whenever one has run, the world
 * is compared with the image again and mended in another round, until a round runs none.
 */
public final class Restorer {
    /** Callbacks that keep undoing the restore get this many rounds before some are muted, and as many again before all are. */
    private static final int PATIENCE = 4;

    private final Image image;
    private final Kernel kernel;
    private final World world;
    private final IdAllocator allocator;
    private final ListenerGuard callbacks;
    private final TableImage ids;

    // All counted from the block's first id.
    private final BitSet strangers = new BitSet();
    private final BitSet created = new BitSet();
    private final BitSet deleted = new BitSet();
    private final BitSet changed = new BitSet();

    private int rounds;

    /** Settles the world and finds where it differs from the image, which the caller may then move to another time. */
    public Restorer(Image image, ListenerGuard callbacks, Search search) {
        this.image = image;
        this.callbacks = callbacks;
        kernel = image.kernel;
        world = kernel.world();
        allocator = kernel.allocator();
        ids = image.ids;
        kernel.settle();
        findDirty(search);
        // An entity born since the image was taken is nobody in it, even if it has somebody's id and number.
        strangers.or(ids.dirty);
    }

    /** Has the restore delete and recreate every entity, so that no derived component outlives it. */
    public Restorer replacingEveryEntity() {
        strangers.set(0, Math.max(0, allocator.end() - ids.first));
        ids.dirty.or(strangers);
        return this;
    }

    /** Whether there is anything to write. */
    public boolean isNeeded() {
        return image.tableImages().stream().anyMatch(tableImage -> !tableImage.dirty.isEmpty());
    }

    /** What a subscription listener throws is thrown on once the restore is complete. */
    public void run() {
        RuntimeException failure;
        try {
            if (restore()) {
                // Rebuilding derived components has run callbacks, which may have written logical ones.
                Restorer mender = new Restorer(image, callbacks, Search.THOROUGH);
                if (mender.isNeeded()) {
                    mender.restore();
                }
            }
        } finally {
            failure = callbacks.takeFailure();
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Says whether a listener ran after logical state was in place. */
    private boolean restore() {
        try {
            kernel.restore(this::write);
        } finally {
            callbacks.end();
        }
        // Hooks that rebuild derived state may have drawn random numbers.
        writeTracked(table -> true);
        kernel.model().releaseForeign();
        return callbacks.takeRan();
    }

    private Kernel.Outcome write() {
        try {
            callbacks.begin(ListenerGuard.Muting.NOBODY, image.block);
            callbacks.takeRan();
            boolean linked = false;
            while (true) {
                deleteEntities();
                if (callbacks.takeRan()) {
                    findDirty(Search.THOROUGH);
                }
                createEntities();
                boolean resetsLate = removeComponents();
                writeComponents();
                writeTracked(Restorer::isForCallbacks);
                kernel.settle();
                kernel.model().releaseForeign();
                boolean relinked = !linked && updateLinks();
                linked = true;
                if (!callbacks.takeRan() && !relinked && !resetsLate) {
                    break;
                }
                kernel.settle();
                nextRound();
                findDirty(Search.THOROUGH);
            }
        } finally {
            kernel.model().components().forEach(ComponentTable::endRestore);
        }
        if (rounds >= PATIENCE) {
            callbacks.begin(ListenerGuard.Muting.NOBODY, image.block);
        }
        writeTracked(table -> true);
        kernel.model().releaseForeign();
        image.finish();
        return new Kernel.Outcome(
                entities(created, true), entities(deleted, false), entities(changed, true), image.isSimulation());
    }

    /** The clock, tags, groups and the like, which an {@code inserted} callback may look up. Links are found changed later. */
    private static boolean isForCallbacks(Table table) {
        String name = table.name();
        return name.startsWith("tracked:offstage.")
                || (name.startsWith("tracked:artemis.") && !name.equals("tracked:artemis.links"));
    }

    private void nextRound() {
        if (++rounds == PATIENCE) {
            callbacks.begin(ListenerGuard.Muting.CREATORS, image.block);
        } else if (rounds == 2 * PATIENCE) {
            callbacks.begin(ListenerGuard.Muting.EVERYBODY, image.block);
        } else if (rounds > 4 * PATIENCE) {
            throw new OffstageException("The world keeps changing while it is restored. Have link listeners do nothing"
                    + " while Simulation.isRestoring().");
        }
    }

    private void findDirty(Search search) {
        List<TableImage> tableImages = image.markedTables();
        for (int i = 0; i < tableImages.size(); i++) {
            image.findDirty(tableImages.get(i), search);
        }
    }

    private long slotInImage(int entity) {
        return LongTable.valueOf(ids.pageOrNone(ids.pageOf(entity)), ids.rowOf(entity));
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
            kernel.settle();
            kernel.model().releaseForeign();
            image.findDirty(ids, Search.THOROUGH);
        }
    }

    private void delete(int row) {
        List<ComponentTable> tables = kernel.model().components();
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).releaseForeign(ids.first + row);
        }
        world.delete(ids.first + row);
        deleted.set(row);
    }

    private void createEntities() {
        List<TableImage> tableImages = image.tableImages();
        for (int row = ids.dirty.nextSetBit(0); row >= 0; row = ids.dirty.nextSetBit(row + 1)) {
            int entity = ids.first + row;
            long slot = slotInImage(entity);
            if (slot > 0 && allocator.slot(entity) <= 0) {
                allocator.revive(world, entity);
                created.set(row);
                changed.set(row);
                for (int i = 0; i < tableImages.size(); i++) {
                    TableImage tableImage = tableImages.get(i);
                    if (!(tableImage.table instanceof TrackedTable) && tableImage.has(entity)) {
                        tableImage.markDirty(entity);
                    }
                }
            }
            allocator.setSlot(entity, slot);
        }
        ids.dirty.clear();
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
                        changed.set(row);
                    }
                }
            }
        }
        return delayed;
    }

    private void writeComponents() {
        List<TableImage> tableImages = image.tableImages();
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage tableImage = tableImages.get(i);
            if (tableImage.table instanceof TrackedTable) {
                continue;
            }
            for (int row = tableImage.dirty.nextSetBit(0); row >= 0; row = tableImage.dirty.nextSetBit(row + 1)) {
                if (allocator.slot(tableImage.first + row) > 0) {
                    tableImage.table.write(
                            tableImage.first + row,
                            tableImage.pageOrNone(row / TableImage.PAGE),
                            row % TableImage.PAGE);
                }
            }
            changed.or(tableImage.dirty);
            tableImage.dirty.clear();
        }
    }

    /** Compares afresh, because creating components and running callbacks can change any tracked state. */
    private void writeTracked(Predicate<Table> which) {
        List<TableImage> tableImages = image.tableImages();
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage tableImage = tableImages.get(i);
            if (tableImage.table instanceof TrackedTable && which.test(tableImage.table)) {
                tableImage.dirty.clear();
                image.findDirty(tableImage, Search.THOROUGH);
                if (!tableImage.dirty.isEmpty()) {
                    tableImage.table.write(Table.NO_ENTITY, tableImage.pageOrNone(0), 0);
                    tableImage.dirty.clear();
                }
            }
        }
    }

    /** Tells link listeners of the links that changed. The manager may also clear references, so it counts as a writer. */
    private boolean updateLinks() {
        EntityLinkManager links = world.getSystem(EntityLinkManager.class);
        if (links == null || !image.isSimulation() || (changed.isEmpty() && deleted.isEmpty())) {
            return false;
        }
        links.process();
        return true;
    }

    private int[] entities(BitSet rows, boolean livingOnly) {
        int[] entities = new int[rows.cardinality()];
        int count = 0;
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            if (!livingOnly || allocator.slot(ids.first + row) > 0) {
                entities[count++] = ids.first + row;
            }
        }
        return count == entities.length ? entities : Arrays.copyOf(entities, count);
    }
}
