package game;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.fidelity.walking.WalkEvent;
import dev.offstage.history.History;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import org.joml.Vector2d;

/** A farmer walks to and fro. It has what {@link Orchard} may not: lambdas in its state, walkers, gauges and commands. */
public final class Farm extends BaseSystem {
    public static final class Farmer extends Component {
        int wage = 1;
        int purse;
        IntUnaryOperator pay = coins -> coins + wage;
        final TreeSet<Integer> takings = new TreeSet<>((a, b) -> b - a);
        Map<String, List<Integer>> last = Map.of();
    }

    public record Raise(int by) implements Edit {
        @Override
        public void apply(World world) {
            Farm farm = world.getSystem(Farm.class);
            farm.farmers.get(farm.farmer).wage += by;
        }
    }

    private Simulation simulation;
    private Rooms rooms;
    private Walkers walkers;
    private ComponentMapper<Farmer> farmers;
    private int field;
    private int farmer;

    static World buildWorld(History history) {
        World world = new World(new WorldConfigurationBuilder()
                .with(new Farm())
                .with(Core.builder().state(state -> state.trackSystems()).build())
                .with(Fidelity.builder().pathFinder(TileGrid.finder()).build(), history)
                .build());
        world.setDelta(1 / 64f);
        return world;
    }

    @Override
    protected void initialize() {
        simulation.sleeps(this);
        field = rooms.create("field", TileGrid.of(1, 9, 9, (column, row) -> column == 4 && row < 7 ? TileGrid.WALL : 1));
        farmer = world.create();
        farmers.create(farmer);
        Gauge hunger = simulation.gauge("hunger", 0, 1000);
        hunger.onRise(900, entity -> hunger.set(entity, 0));
        hunger.set(farmer, 0);
        hunger.setRate(farmer, 7);
        walkers.on(WalkEvent.ARRIVED, this::turn);
        walkers.put(farmer, field, new Vector2d(0.5, 0.5));
        turn(farmer);
    }

    /** Hands the farm to a new farmer, so that a rewind has to make lambdas again. */
    private void turn(int entity) {
        Farmer old = farmers.get(entity);
        farmers.remove(entity);
        Farmer next = farmers.create(entity);
        next.wage = old.wage;
        next.purse = old.pay.applyAsInt(old.purse);
        next.takings.addAll(old.takings);
        next.takings.add(next.purse);
        next.last = Map.of("best", List.of(next.takings.first()));
        walkers.send(entity, field, new Vector2d(next.takings.size() % 2 == 0 ? 0.5 : 8.5, 0.5), 0.25);
    }

    @Override
    protected void processSystem() {}
}
