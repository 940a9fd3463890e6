package dev.offstage.core.internal.ids;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DirtySetTest {
    private final IdAllocator allocator = new IdAllocator();
    private final List<IdBlock> blocks =
            List.of(allocator.reserve(100, ""), allocator.reserve(5000, ""), allocator.main());

    private static int[] list(DirtySet.Cursor cursor, IdBlock block) {
        IntArrayList listed = IntArrayList.of(-1);
        cursor.list(block, listed);
        return listed.toIntArray();
    }

    @Test
    void aCursorSeesNoMarkFromBeforeItWasOpened() {
        DirtySet set = new DirtySet();
        set.mark(3);
        DirtySet.Cursor early = set.openCursor();
        set.mark(4);
        DirtySet.Cursor late = set.openCursor();
        set.mark(5);
        assertThat(list(early, blocks.get(0))).containsExactly(4, 5);
        assertThat(list(late, blocks.get(0))).containsExactly(5);
    }

    @Property(tries = 200, seed = "32")
    void eachCursorHasTheMarksSinceItWasLastCleared(@ForAll long seed) {
        Random random = new Random(seed);
        DirtySet set = new DirtySet();
        Map<DirtySet.Cursor, TreeSet<Integer>> expected = new LinkedHashMap<>();
        for (int i = 0; i < 60; i++) {
            IdBlock block = blocks.get(random.nextInt(blocks.size()));
            List<DirtySet.Cursor> open = List.copyOf(expected.keySet());
            DirtySet.Cursor cursor = open.isEmpty() ? null : open.get(random.nextInt(open.size()));
            int action = random.nextInt(12);
            if (cursor == null || action == 0) {
                expected.put(set.openCursor(), new TreeSet<>());
            } else if (action == 1) {
                cursor.close();
                expected.remove(cursor);
            } else if (action == 2) {
                cursor.clear();
                expected.get(cursor).clear();
            } else if (action < 6) {
                assertThat(list(cursor, block))
                        .isEqualTo(expected.get(cursor).subSet(block.first(), block.limit()).stream()
                                .mapToInt(entity -> entity)
                                .toArray());
            } else {
                int end = random.nextBoolean() ? block.first() + 70 : Math.min(block.limit(), 300_000);
                int entity = random.nextInt(block.first(), end);
                set.mark(entity);
                expected.values().forEach(marked -> marked.add(entity));
            }
        }
    }
}
