package dev.offstage.core.internal.artemis;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SparseBitsTest {
    @Property(tries = 60, seed = "31")
    void itAgreesWithArtemissBitVector(@ForAll long seed) {
        Random random = new Random(seed);
        int range = 1 << (3 + random.nextInt(17));
        SparseBits sparse = new SparseBits();
        BitVector plain = new BitVector();
        IntBag listed = new IntBag(1);
        for (int i = 0; i < 300; i++) {
            int bit = random.nextInt(range);
            int roll = random.nextInt(40);
            if (roll == 0) {
                sparse.clear();
                plain.clear();
            } else if (roll < 15) {
                bit = Math.max(0, plain.nextSetBit(bit));
                sparse.unsafeClear(bit);
                plain.clear(bit);
            } else {
                sparse.unsafeSet(bit);
                plain.set(bit);
            }
            int probe = random.nextInt(2 * range);
            assertThat(List.of(sparse.get(bit), sparse.unsafeGet(probe), sparse.isEmpty()))
                    .isEqualTo(List.of(plain.get(bit), plain.get(probe), plain.isEmpty()));
            assertThat(sparse.toIntBag(listed)).isEqualTo(plain.toIntBag(new IntBag()));
        }
    }
}
