package dev.offstage.core.internal.ids;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DirtySetTest {
    private final IdAllocator allocator = new IdAllocator();
    private final List<IdBlock> blocks =
            List.of(allocator.reserve(100, ""), allocator.reserve(5000, ""), allocator.main());

    private static IntArrayList list(DirtySet set, IdBlock block) {
        IntArrayList listed = new IntArrayList();
        set.list(block, listed);
        return listed;
    }

    @Test
    void itIgnoresMarksUntilItIsWatched() {
        DirtySet set = new DirtySet();
        set.mark(3);
        set.watch();
        set.mark(4);
        assertThat(list(set, blocks.get(0)).toIntArray()).containsExactly(4);
    }

    @Property(tries = 30, seed = "32")
    void eachBlockIsListedAndClearedByItself(@ForAll long seed) {
        Random random = new Random(seed);
        DirtySet set = new DirtySet();
        set.watch();
        BitVector plain = new BitVector();
        for (int i = 0; i < 200; i++) {
            IdBlock block = blocks.get(random.nextInt(blocks.size()));
            int end = Math.min(block.limit(), 300_000);
            if (random.nextInt(20) == 0) {
                set.clear(block);
                IntStream.range(block.first(), end).forEach(plain::clear);
            } else {
                int entity =
                        random.nextBoolean() ? block.first() + random.nextInt(70) : random.nextInt(block.first(), end);
                set.mark(entity);
                plain.set(entity);
            }
            IntBag all = plain.toIntBag(new IntBag());
            for (IdBlock each : blocks) {
                assertThat(list(set, each).toIntArray())
                        .isEqualTo(Arrays.stream(all.getData(), 0, all.size())
                                .filter(each::contains)
                                .toArray());
            }
        }
    }
}
