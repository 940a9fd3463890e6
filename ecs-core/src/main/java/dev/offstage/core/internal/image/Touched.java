package dev.offstage.core.internal.image;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The entities of one block that restores have touched, and that not every listener has heard of yet. A restore that
 * does not finish leaves them to the next. All are counted from the block's first id.
 */
final class Touched {
    final BitSet created = new BitSet();
    final BitSet deleted = new BitSet();
    final BitSet changed = new BitSet();

    RestoreOutcome outcome(Image image, boolean rebuild) {
        return new RestoreOutcome(
                list(created, image, true),
                list(deleted, image, false),
                rebuild ? image.entities.living(image.block) : list(changed, image, true),
                image.isSimulation(),
                rebuild);
    }

    void clear() {
        created.clear();
        deleted.clear();
        changed.clear();
    }

    private static int[] list(BitSet rows, Image image, boolean livingOnly) {
        int[] entities = new int[rows.cardinality()];
        int count = 0;
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            int entity = image.block.first() + row;
            if (!livingOnly || image.allocator.slot(entity) > 0) {
                entities[count++] = entity;
            }
        }
        return count == entities.length ? entities : Arrays.copyOf(entities, count);
    }
}
