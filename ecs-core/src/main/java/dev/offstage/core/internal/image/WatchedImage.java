package dev.offstage.core.internal.image;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdSet;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Watched;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * An image that has only the {@link Watched watched} entities, and the state outside entities. Keeping it up to date and
 * writing it back cost what those entities cost, however large the world is.
 *
 * <p>Writing it back leaves every other entity as it was, unless a watched one needs its id, or it is in a watched room and
 * the image lacks it: then it is deleted. Such a world can be drawn, but not run. Only a rebuild makes it whole again.
 */
@SuppressWarnings("ReferenceEquality")
public final class WatchedImage {
    private final Image image;
    private final IdAllocator allocator;
    private final Watched watched;
    /** The entities to compare in every table, because they may have entered or left the image. Ascending. */
    private final IntArrayList moved = new IntArrayList();

    private final IntArrayList marked = new IntArrayList();
    /** Every entity of the image, and some that have left it. Most change marks are for others, and this tells so quickly. */
    private final IdSet mayHave = new IdSet();

    private final BitSet structure = new BitSet();
    /** For each table whose writes are not marked: the entities that may have a row in the image. */
    private final IdentityHashMap<TableImage, BitSet> holders = new IdentityHashMap<>();

    private Watched.View view;
    private long structureHash;
    private int firstUnusedId = Integer.MAX_VALUE;
    /** While it is written back, the entities that it lacks count as they are. Otherwise they count as absent. */
    private boolean writing;

    WatchedImage(Image image, Watched watched, Watched.View view) {
        this.image = image;
        this.watched = watched;
        this.view = view;
        allocator = image.allocator;
        image.followMarks();
        image.watched = this;
        structureHash = listAll();
    }

    public Image image() {
        return image;
    }

    /** Whether it has the entity, or that is outside the simulation or has been created since the image was written back. */
    public boolean covers(int entity) {
        return !image.block.contains(entity) || image.ids.has(entity) || entity >= firstUnusedId;
    }

    /**
     * Finds the entities that have entered or left, before the image is staged.
     *
     * @param anew whether the image has been moved since it last agreed with the world
     * @return false if a room or a door has come or gone
     */
    public boolean follow(Watched.View now, boolean anew) {
        Watched.View before = view;
        view = now;
        moved.clear();
        List<TableImage> tables = image.beginScan();
        boolean all = anew;
        for (int t = 0; t < tables.size() && !all; t++) {
            TableImage rows = tables.get(t);
            all = !rows.known && rows.table.isByEntity();
            Class<?> type = rows.table instanceof ComponentTable components ? components.type() : rows.table.getClass();
            if (!all && rows.cursor != null && (rows == image.ids || watched.tellsRoom(type))) {
                all = !noteMoves(rows, rows.cursor);
            }
        }
        if (all || !noteNewcomers()) {
            return listAll() == structureHash;
        } else if (now != before) {
            watched.listMembers(before, moved);
        }
        sortUnique(moved);
        admitMoved();
        return true;
    }

    private void admitMoved() {
        for (int i = 0; i < moved.size(); i++) {
            mayHave.add(moved.getInt(i));
        }
    }

    /** Finds those that have entered a watched room. Returns false if one of them is a door. */
    private boolean noteNewcomers() {
        marked.clear();
        watched.listMembers(view, marked);
        for (int i = 0; i < marked.size(); i++) {
            int entity = marked.getInt(i);
            if (!image.ids.has(entity)) {
                if (watched.isStructure(entity)) {
                    return false;
                }
                moved.add(entity);
            }
        }
        return true;
    }

    /** Finds those that have left, and the newcomers in no room. Returns false if the marks name a room or a door that may have come or gone. */
    private boolean noteMoves(TableImage rows, DirtySet.Cursor cursor) {
        cursor.list(image.block, marked);
        for (int i = 0; i < marked.size(); i++) {
            int entity = marked.getInt(i);
            if (!mayHave.contains(entity) && (watched.hasRoom(entity) || !allocator.isOwned(entity))) {
                continue;
            }
            boolean is = isWatched(entity);
            if (is || image.ids.has(entity)) {
                if (rows == image.ids && (structure.get(entity) || watched.isStructure(entity))) {
                    return false;
                } else if (rows == image.ids || is != image.ids.has(entity)) {
                    moved.add(entity);
                }
            } else {
                mayHave.remove(entity);
            }
        }
        return true;
    }

    private boolean isWatched(int entity) {
        return allocator.isOwned(entity) && watched.isIn(view, entity);
    }

    /** Takes every entity that is watched or in the image for moved, and returns a hash of the rooms and doors. */
    private long listAll() {
        moved.clear();
        structure.clear();
        long hash = 0;
        for (int entity = image.block.first(), end = image.end(); entity < end; entity++) {
            if (image.ids.has(entity) || isWatched(entity)) {
                moved.add(entity);
                if (allocator.isOwned(entity) && watched.isStructure(entity)) {
                    structure.set(entity);
                    hash += HashCommon.mix(allocator.slot(entity));
                }
            }
        }
        admitMoved();
        return hash;
    }

    /** Call once the image has been moved to another tick. Chooses the entities to compare, and so to write. */
    void beginWriting(Watched.View then, boolean anew) {
        List<TableImage> tables = image.beginScan();
        BitSet candidates = new BitSet();
        for (TableImage rows : tables) {
            if (rows.table.isByEntity()) {
                candidates.or(rows.dirty);
            }
            rows.dirty.clear();
        }
        requireNonNull(image.ids.cursor).list(image.block, marked);
        if (then != view) {
            watched.listMembers(then, marked);
        }
        for (int i = 0; i < marked.size(); i++) {
            candidates.set(marked.getInt(i) - image.ids.first);
        }
        if (anew) {
            candidates.set(0, Math.max(0, image.end() - image.ids.first));
        }
        view = then;
        moved.clear();
        for (int row = candidates.nextSetBit(0); row >= 0; row = candidates.nextSetBit(row + 1)) {
            if (image.ids.has(image.ids.first + row) || isWatched(image.ids.first + row)) {
                moved.add(image.ids.first + row);
            }
        }
        admitMoved();
        // This overwrites the queue's links, which are in the slots of free ids. So callbacks get unused ids.
        image.block.queue().head = -1;
        image.block.queue().tail = -1;
        firstUnusedId = image.block.queue().fresh;
        writing = true;
    }

    void endWriting() {
        writing = false;
    }

    /** Whether the scan should see an entity that the world has. */
    boolean sees(int entity) {
        return writing || isWatched(entity);
    }

    /** Lists the entities whose row of a table may differ from the world's, in ascending order. */
    void listSuspects(TableImage rows, IntArrayList out) {
        out.clear();
        if (rows.cursor != null) {
            rows.cursor.list(image.block, marked);
            for (int i = 0; i < marked.size(); i++) {
                int entity = marked.getInt(i);
                // An id that is marked while the image is written back has been given out by a callback.
                if ((mayHave.contains(entity) && image.ids.has(entity))
                        || (writing && rows == image.ids && isWatched(entity))) {
                    out.add(entity);
                }
            }
        }
        for (int i = 0; i < moved.size(); i++) {
            if (rows.has(moved.getInt(i)) || rows.table.has(moved.getInt(i))) {
                out.add(moved.getInt(i));
            }
        }
        if (rows.table.marking() != Table.Marking.PRESENCE) {
            sortUnique(out);
            return;
        }
        BitSet all = holders.computeIfAbsent(rows, unused -> new BitSet());
        out.forEach((int entity) -> all.set(entity));
        out.clear();
        for (int entity = all.nextSetBit(0); entity >= 0; entity = all.nextSetBit(entity + 1)) {
            if (rows.has(entity) || (rows.table.has(entity) && isCandidate(entity))) {
                out.add(entity);
            } else {
                all.clear(entity);
            }
        }
    }

    private boolean isCandidate(int entity) {
        return image.ids.has(entity) || Arrays.binarySearch(moved.elements(), 0, moved.size(), entity) >= 0;
    }

    private static void sortUnique(IntArrayList entities) {
        int[] all = entities.elements();
        Arrays.sort(all, 0, entities.size());
        int kept = 0;
        for (int i = 0; i < entities.size(); i++) {
            if (kept == 0 || all[i] != all[kept - 1]) {
                all[kept++] = all[i];
            }
        }
        entities.size(kept);
    }

    /** Stops following the change marks. It must not be used again. */
    public void close() {
        image.ignoreMarks();
    }
}
