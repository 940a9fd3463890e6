package dev.offstage.core.internal.image;

import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.InstanceGroups;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The part of a restore that writes the dirty rows of living entities: their components, alarms and the like. */
final class ComponentWriter {
    /** What is read ahead for this many rows is still in the cache when they are written. */
    private static final int BATCH = 128;

    private final Image image;
    private final IdAllocator allocator;
    private final Touched touched;
    private final IntArrayList batch = new IntArrayList(0);

    ComponentWriter(Image image, Touched touched) {
        this.image = image;
        this.touched = touched;
        allocator = image.allocator;
    }

    /**
     * Removes pooled components that hold objects. It comes before any writing, because a pooled component's {@code reset()} may empty an object that another is about
     * to get back. Returns whether such a reset has been delayed until the next flush.
     */
    boolean removePooled() {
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

    /** Makes entities share the instances that they shared. It too comes before any writing, which would otherwise reach every holder of an instance. */
    void shareInstances() {
        List<TableImage> tableImages = image.tableImages();
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage groups = tableImages.get(i);
            if (groups.table instanceof InstanceGroups table && !groups.dirty.isEmpty()) {
                TableImage components = image.tableImage(table.components());
                IntArrayList concerned = IntArrayList.toList(IntStream.range(groups.first, image.end())
                        .filter(entity -> groups.has(entity) || groups.dirty.get(entity - groups.first))
                        .filter(entity -> allocator.slot(entity) > 0 && components.has(entity)));
                concerned.forEach(image.entities::beforeRecomposing);
                table.distribute(
                        concerned,
                        entity -> LongTable.valueOf(groups.pageOrNone(groups.pageOf(entity)), groups.rowOf(entity)),
                        components::markDirty);
            }
        }
    }

    void write() {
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
        Links links = image.model.tracking().links();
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
}
