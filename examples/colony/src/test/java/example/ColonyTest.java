package example;

import com.artemis.World;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.equivalence.Action;
import dev.offstage.fidelity.equivalence.Equivalence;
import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ColonyTest {
    @Property(tries = 20)
    void theColonyIsTheSameWatchedOrNot(@ForAll("scripts") List<Action> script) {
        Equivalence.builder(Night::buildWorld).compareEvery(50).build().verify(script);
    }

    @Provide
    Arbitrary<List<Action>> scripts() {
        Arbitrary<Action> gate = Arbitraries.of(true, false)
                .map(open -> Action.of("gate open: " + open, world -> setGate(world, open)));
        Arbitrary<Action> walls = Arbitraries.integers()
                .between(0, 39)
                .map(tile -> Action.of("wall on tile " + tile, world -> buildWall(world, tile)));
        Arbitrary<Action> lock =
                Arbitraries.just(Action.of("lock the house", world -> world.getSystem(Land.class).lockTheHouse()));
        Arbitrary<Action> naps = Arbitraries.integers().between(1, Farmers.HOUR).map(Action::sleep);
        return Scripts.mixing(Arbitraries.oneOf(List.of(gate, lock, walls, naps)));
    }

    private static void setGate(World world, boolean open) {
        world.getSystem(Walkers.class).setOpen(world.getSystem(Land.class).gate, open);
    }

    private static void buildWall(World world, int tile) {
        Rooms rooms = world.getSystem(Rooms.class);
        int field = rooms.find("field");
        rooms.setLayout(field, rooms.layout(field, TileGrid.class).with(tile % 8, tile / 8, TileGrid.WALL));
    }
}
