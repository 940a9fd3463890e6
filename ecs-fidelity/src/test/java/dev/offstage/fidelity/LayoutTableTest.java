package dev.offstage.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LayoutTableTest {
    @Test
    void theTableOfLayoutsIsBoundedAndNeverReusesAnIndex() {
        LayoutTable table = new LayoutTable(4, 100, layout -> 1);
        Set<Long> indexes = new HashSet<>();
        for (int i = 0; i < 100; i++) {
            assertThat(indexes.add(table.intern(0, "layout " + i).index())).isTrue();
        }
        assertThat(table.size()).isEqualTo(4);
    }

    @Test
    void replacedLayoutsAreRememberedWithinABoundInBytes() {
        World world = new World(Fidelity.builder().build().addTo(new WorldConfiguration()));
        Rooms rooms = world.getSystem(Rooms.class);
        LayoutTable table = rooms.assembly().layouts;
        TileGrid megabyte = TileGrid.of(1, 1024, 1024, (column, row) -> 1);
        int room = rooms.create("map", megabyte);
        int before = table.size();

        IntStream.range(0, 10).forEach(i -> rooms.setLayout(room, megabyte.with(i, 0, 2)));
        assertThat(table.size()).isEqualTo(before + 10);
        IntStream.range(10, 30).forEach(i -> rooms.setLayout(room, megabyte.with(i, 0, 2)));
        assertThat(table.size()).as("15 that fit in 16 MiB, and the room's own").isEqualTo(16);

        world.getSystem(Simulation.class).state().immutable(StringBuilder.class); // Weighing has not made it too late.
    }
}
