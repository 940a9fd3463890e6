package dev.offstage.core.internal.ids;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StableIndexTest {
    /** Few entities live at once, so stable ids lap the index many times, and the oldest entities outlive those laps. */
    @Property(tries = 200, seed = "1")
    void everyStableIdLeadsToItsOwnerOrToNobody(@ForAll long seed) {
        Random random = new Random(seed);
        IdAllocator ids = new IdAllocator();
        List<Integer> living = new ArrayList<>();
        Map<Long, Integer> owners = new HashMap<>();
        int askEvery = 1 + random.nextInt(300);
        for (int step = 0; step < 3000; step++) {
            if (living.size() < 5 + random.nextInt(25)) {
                int entity = random.nextBoolean() ? ids.allocateInRing() : ids.allocate();
                living.add(entity);
                owners.put(ids.stableId(entity), entity);
            } else {
                int index =
                        random.nextInt(20) == 0 ? random.nextInt(living.size()) : living.size() - 1 - random.nextInt(4);
                owners.remove(ids.stableId(living.get(index)));
                ids.free(living.remove(index), false);
            }
            if (step % askEvery == 0) {
                long any = random.nextLong(ids.main().counter().next() + 3) - 1;
                assertThat(ids.entity(any)).isEqualTo(owners.getOrDefault(any, -1));
            }
        }
        owners.forEach((stableId, entity) -> assertThat(ids.entity(stableId)).isEqualTo(entity));
    }
}
