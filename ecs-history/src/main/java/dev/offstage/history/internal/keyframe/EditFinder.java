package dev.offstage.history.internal.keyframe;

import com.artemis.PooledComponent;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.history.internal.timeline.Recording;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the game writes between ticks. It follows the marks of the tables that have them, and compares the others
 * with a copy. A tick's end is noted before Artemis purges, so an entity that is gone and not parked is no edit.
 */
@SuppressWarnings("ReferenceEquality")
final class EditFinder {
    private static final class Watch {
        final TableImage copy;
        final Table table;
        final Rows scratch;

        /** Null for a table that is compared. */
        final @Nullable DirtySet marks;

        /** For a marked component, each entity's instance: adding, removing and replacing one leaves no mark. */
        @Nullable
        Object[] instances = new Object[0];

        Watch(TableImage copy) {
            this.copy = copy;
            table = copy.table;
            scratch = new Rows(table, 0);
            scratch.ensureRow(0);
            // A pool gives the same instance back, so only comparing finds one that was removed and added again.
            boolean pooled = table instanceof ComponentTable it && PooledComponent.class.isAssignableFrom(it.type());
            DirtySet own = pooled ? null : table.marks();
            marks = own == null ? null : own.tap();
        }
    }

    private final Recording recording;
    private final IdAllocator allocator;
    private final IdBlock block;
    private final Image copy;
    private final DirtySet recomposed;
    private final List<Watch> watches = new ArrayList<>();
    private final IntArrayList listed = new IntArrayList();
    private final IntArrayList regrouped = new IntArrayList();
    private final IntArrayList cameOrWent = new IntArrayList();

    /** The entities of which some watch may have an instance. */
    private final BitSet withInstances = new BitSet();

    /** The entities that the edit has created or deleted. */
    private final IntSortedSet newOrGone = new IntRBTreeSet();

    private long copyBytes;

    EditFinder(Recording recording) {
        this.recording = recording;
        allocator = recording.entities().allocator();
        block = recording.block();
        copy = recording.engine().emptyImage();
        recomposed = recording.entities().recomposed().tap();
    }

    /** Takes the world as it is for unedited. */
    void reset() {
        begin();
        for (int i = 0; i < watches.size(); i++) {
            Watch watch = watches.get(i);
            if (watch.marks != null) {
                watch.marks.clear(block);
                for (int r = 0; watch.table instanceof ComponentTable && r < regrouped.size(); r++) {
                    noteInstance(watch, regrouped.getInt(r));
                }
            } else if (isCompared(watch)) {
                compare(watch, null);
            }
        }
    }

    /**
     * What has changed since, in the settled world. It is then taken for unedited again.
     *
     * @param announced whether the game has said that it edits. Then every marked component counts whose entity has
     *     gained or lost any component
     */
    EditedRows find(boolean announced) {
        begin();
        EditedRows patch = new EditedRows();
        newOrGone.clear();
        for (int entity : cameOrWent) {
            if (allocator.slot(entity) > 0 || allocator.slot(entity) == IdAllocator.PARKED) {
                newOrGone.add(entity);
            }
        }
        for (int i = 0; i < watches.size(); i++) {
            Watch watch = watches.get(i);
            if (watch.marks != null) {
                findMarked(watch, announced, patch);
                watch.marks.clear(block);
            } else if (isCompared(watch)) {
                compare(watch, patch);
            } else if (watch.copy == copy.queue() && !newOrGone.isEmpty()) {
                patch.add(watch.table, Table.NO_ENTITY, Table.NO_ENTITY, read(watch, Table.NO_ENTITY), null);
            }
        }
        return patch;
    }

    private void begin() {
        recording.model().beginReading();
        regrouped.clear();
        recomposed.list(block, regrouped);
        recomposed.clear(block);
        for (List<TableImage> tables = copy.tableImages(); watches.size() < tables.size(); ) {
            Watch watch = new Watch(tables.get(watches.size()));
            boolean first = recording.ticks().size() == 0;
            for (int entity = block.first(); watch.marks != null && entity < allocator.end(); entity++) {
                if (watch.table.has(entity)) {
                    noteInstance(watch, entity);
                    if (!first) {
                        watch.marks.mark(entity);
                    }
                }
            }
            watches.add(watch);
        }
        marked(watches.get(0), cameOrWent);
        // Neither an entity's end nor a light flight's birth is recomposing, yet an id's next owner starts afresh.
        for (int i = 0; i < cameOrWent.size(); i++) {
            int entity = cameOrWent.getInt(i);
            if (withInstances.get(entity)) {
                withInstances.clear(entity);
                regrouped.add(entity);
            }
        }
    }

    /** Notes the entity's instance of the component, and says whether it is another than before. */
    private boolean noteInstance(Watch watch, int entity) {
        Object now = watch.table instanceof ComponentTable it && it.has(entity) ? it.instance(entity) : null;
        if (now != null) {
            withInstances.set(entity);
        }
        if (now == (entity < watch.instances.length ? watch.instances[entity] : null)) {
            return false;
        } else if (entity >= watch.instances.length) {
            watch.instances = Arrays.copyOf(watch.instances, entity + entity / 4 + 1);
        }
        watch.instances[entity] = now;
        return true;
    }

    /** The free-id queue changes with the purge, and the clock with ticks alone. */
    private boolean isCompared(Watch watch) {
        return watch.copy != copy.queue()
                && !(watch.table instanceof TrackedTable tracked && tracked.role() == TrackedTable.Role.CLOCK);
    }

    private IntArrayList marked(Watch watch, IntArrayList into) {
        into.clear();
        if (watch.marks != null) {
            watch.marks.list(block, into);
        }
        return into;
    }

    private void findMarked(Watch watch, boolean announced, EditedRows patch) {
        IntArrayList entities = marked(watch, listed);
        boolean ids = watch.copy == copy.ids();
        for (int r = 0; watch.table instanceof ComponentTable && r < regrouped.size(); r++) {
            int entity = regrouped.getInt(r);
            if (noteInstance(watch, entity) || (announced && watch.table.has(entity))) {
                entities.add(entity);
            }
        }
        if (!newOrGone.isEmpty()) {
            newOrGone.forEach((int entity) -> entities.add(entity));
        } else if (ids) {
            return;
        }
        entities.unstableSort(null);
        for (int i = 0; i < entities.size(); i++) {
            int entity = entities.getInt(i);
            if ((i == 0 || entity != entities.getInt(i - 1)) && (ids || isEdited(entity))) {
                watch.scratch.clear(0);
                patch.add(watch.table, block.first(), entity, read(watch, entity), null);
            }
        }
    }

    private boolean isEdited(int entity) {
        return entity == Table.NO_ENTITY || allocator.isOwned(entity) || newOrGone.contains(entity);
    }

    private void compare(Watch watch, @Nullable EditedRows patch) {
        boolean tracked = watch.table instanceof TrackedTable;
        int first = tracked ? Table.NO_ENTITY : block.first();
        int end = tracked ? first + 1 : allocator.end();
        for (int from = first; from < end; from += TableImage.PAGE) {
            Rows page = watch.copy.page(watch.copy.pageOf(from));
            listed.clear();
            watch.table.findSuspects(page, from, Math.min(end, from + TableImage.PAGE), listed);
            for (int i = 0; i < listed.size(); i++) {
                int entity = listed.getInt(i);
                watch.scratch.setReferences(0, page, entity - from);
                Rows now = read(watch, entity);
                if (!now.same(0, page, entity - from)) {
                    if (patch != null && isEdited(entity)) {
                        patch.add(watch.table, first, entity, now, newOrGone.contains(entity) ? null : page);
                    }
                    copyBytes += page.bytesWithRow(entity - from) - page.bytes();
                    copyBytes += now.graphBytes(0) - page.graphBytes(entity - from);
                    page.set(entity - from, now, 0);
                }
            }
        }
    }

    /** Into the first row of the scratch, whose references are taken for the earlier ones. */
    private Rows read(Watch watch, int entity) {
        boolean leaked = watch.table instanceof ComponentTable && !allocator.isOwned(entity);
        if (watch.table.has(entity) && !leaked) {
            watch.table.read(entity, watch.scratch, 0);
        } else {
            watch.scratch.clear(0);
        }
        return watch.scratch;
    }

    long bytes() {
        long bytes = copyBytes + withInstances.size() / 8 + watches.size() * (512 + allocator.end() / 2L);
        for (int i = 0; i < watches.size(); i++) {
            bytes += 4L * watches.get(i).instances.length;
        }
        return bytes;
    }
}
