package dev.offstage.core.internal.image;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.table.ComponentTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Knows which components each entity had when the image last agreed with the world. An entity that was created, deleted
 * or recomposed since is then marked in the few table images that it concerns, rather than looked up in all of them.
 */
final class Compositions {
    private static final DirtySet[] NONE = {};

    private final Image image;
    private final World world;
    private final IntArrayList touched = new IntArrayList();

    /** The marks of the table images of each Artemis composition. Number 0 has no components. */
    private DirtySet[] @Nullable [] tableMarks = {NONE};

    private short[] known = {};
    private boolean started;

    Compositions(Image image) {
        this.image = image;
        world = image.entities.world();
        image.entities.recomposed().watch();
    }

    void markTables() {
        listTouched();
        for (int i = 0; i < touched.size(); i++) {
            int entity = touched.getInt(i);
            int row = entity - image.block.first();
            int now = learn(entity);
            mark(entity, now);
            if (row < known.length && known[row] != now) {
                mark(entity, known[row]);
            }
        }
    }

    /** Call when the image agrees with the world, before the marks of the ids are cleared. */
    void catchUp() {
        listTouched();
        for (int entity = image.block.first(); !started && entity < image.end(); entity++) {
            if (image.allocator.slot(entity) > 0) {
                touched.add(entity);
            }
        }
        for (int i = 0; i < touched.size(); i++) {
            int row = touched.getInt(i) - image.block.first();
            if (row >= known.length) {
                known = Arrays.copyOf(known, row + row / 2 + 1);
            }
            known[row] = (short) learn(touched.getInt(i));
        }
        image.entities.recomposed().clear(image.block);
        if (!started) {
            started = true;
            touched.clear();
            touched.trim();
        }
    }

    private void listTouched() {
        touched.clear();
        image.entities.recomposed().list(image.block, touched);
        image.allocator.marks().list(image.block, touched);
    }

    private void mark(int entity, int composition) {
        for (DirtySet marks : requireNonNull(tableMarks[composition])) {
            marks.markUntapped(entity);
        }
    }

    /** The entity's composition, whose table images are known from then on. */
    private int learn(int entity) {
        int composition = image.allocator.slot(entity) > 0 ? world.compositionId(entity) : 0;
        if (composition >= tableMarks.length) {
            tableMarks = Arrays.copyOf(tableMarks, 2 * composition);
        }
        if (tableMarks[composition] == null) {
            tableMarks[composition] = image.tableImages().stream()
                    .filter(tableImage -> tableImage.table instanceof ComponentTable && tableImage.table.has(entity))
                    .map(tableImage -> tableImage.marks)
                    .toArray(DirtySet[]::new);
        }
        return composition;
    }
}
