package dev.offstage.benchmarks.scene;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A village game with plain components and no change marks. Each room has one villager, who lives there, and three crops.
 * Villagers walk to a field in the neighbourhood, harvest what is ripe, trade with those whom they meet, and go home to eat.
 * One room is watched.
 */
@SuppressWarnings("NullAway.Init")
public final class Village extends BaseSystem {
    /** Until the villagers are spread over their errands. */
    public static final int WARM_UP_TICKS = 600;

    private static final int CROPS_PER_ROOM = 3;
    private static final int RIPE = 1800;
    private static final int HUNGRY = 2400;
    private static final Good[] GOODS = Good.values();

    /** What is grown and traded. */
    public enum Good {
        WHEAT,
        BEANS,
        APPLES,
        FLAX
    }

    /** Who a villager is. */
    public static final class Person extends Component {
        String name = "";
        int home;
        double pace;
    }

    /** What a villager is about to do. */
    public static final class Errand extends Component {
        int field;
        boolean homeward;
        int trips;
    }

    /** How a villager feels. */
    public static final class Mood extends Component {
        float cheer;
        int friends;
        boolean hungry;
    }

    /** What a villager carries. */
    public static final class Basket extends Component {
        final Map<Good, Integer> goods = new EnumMap<>(Good.class);
    }

    /** A plant. Its growth is a gauge. */
    public static final class Crop extends Component {
        Good good = Good.WHEAT;
        boolean ripe;
        int harvests;
    }

    private final ColonyMap map;
    private final int[] crops;
    private Simulation simulation;
    private Rooms rooms;
    private Meetings meetings;
    private ComponentMapper<Person> people;
    private ComponentMapper<Errand> errands;
    private ComponentMapper<Mood> moods;
    private ComponentMapper<Basket> baskets;
    private ComponentMapper<Crop> plants;
    private Travel travel;
    private Alarm setOut;
    private Gauge hunger;
    private Gauge growth;

    private Village(int rooms) {
        map = new ColonyMap(rooms);
        crops = new int[rooms * CROPS_PER_ROOM];
    }

    /** Builds a village. With a history, each tick is recorded. */
    public static Game of(int rooms, @Nullable History history, Consumer<StateModel> state) {
        WorldConfigurationBuilder builder = new WorldConfigurationBuilder()
                .with(Core.builder().state(state).build())
                .with(Fidelity.builder().motion(new Ballistics()).build())
                .with(new Village(rooms));
        World world = new World((history == null ? builder : builder.with(history)).build());
        world.setDelta(1 / 60f);
        return new Game(world, world.getSystem(Timeline.class));
    }

    /** A running village. */
    public record Game(World world, @Nullable Timeline timeline) {
        public void run(int ticks) {
            for (int i = 0; i < ticks; i++) {
                world.process();
                if (timeline != null) {
                    timeline.record();
                }
            }
        }

        public long digest() {
            return world.getSystem(Simulation.class).digest();
        }
    }

    @Override
    protected void initialize() {
        setOut = simulation.alarm("set out", this::setOut);
        hunger = simulation.gauge("hunger", 0, HUNGRY).onRise(HUNGRY, villager -> moods.get(villager).hungry = true);
        growth = simulation.gauge("growth", 0, RIPE).onRise(RIPE, crop -> plants.get(crop).ripe = true);
        Layout air = Layout.builder(ColonyMap.TILES, ColonyMap.TILES).build();
        int[] entities = IntStream.range(0, map.rooms)
                .map(i -> rooms.create("room " + i, air))
                .toArray();
        travel = new WalkerTravel(world, map, entities, new Travel.Listeners(this::entered, this::arrived, this::rest));
        meetings.between("trade", Aspect.all(Person.class), Aspect.all(Person.class), 1.5)
                .onMeet(this::trade);
        for (int room = 0; room < map.rooms; room++) {
            settle(room);
            for (int i = 0; i < CROPS_PER_ROOM; i++) {
                crops[room * CROPS_PER_ROOM + i] = plant(entities[room]);
            }
        }
        rooms.focus(entities[map.rooms / 2]);
    }

    @Override
    protected void processSystem() {}

    private void settle(int room) {
        int villager = world.create();
        Person person = people.create(villager);
        person.name = "Villager " + room;
        person.home = room;
        person.pace = 0.1 + 0.01 * roll(villager, 8);
        errands.create(villager).homeward = true;
        moods.create(villager);
        baskets.create(villager).goods.put(GOODS[roll(villager, GOODS.length)], 3);
        hunger.set(villager, roll(villager, HUNGRY));
        hunger.setRate(villager, 1);
        travel.put(villager, room, ColonyMap.spot(room));
        setOut.set(villager, 1 + roll(villager, 300));
    }

    private int plant(int room) {
        int crop = world.create();
        plants.create(crop).good = GOODS[roll(crop, GOODS.length)];
        rooms.join(crop, room);
        growth.set(crop, roll(crop, RIPE));
        growth.setRate(crop, 1);
        return crop;
    }

    private void setOut(int villager) {
        Person person = people.get(villager);
        Errand errand = errands.get(villager);
        errand.homeward = moods.get(villager).hungry;
        errand.field = errand.homeward ? person.home : Math.min(map.rooms - 1, (person.home ^ roll(villager, 2)));
        travel.send(villager, errand.field, ColonyMap.spot(errand.trips + person.home), person.pace);
    }

    private void entered(int villager) {
        moods.get(villager).cheer += 0.125f;
    }

    private void arrived(int villager) {
        Errand errand = errands.get(villager);
        Map<Good, Integer> goods = baskets.get(villager).goods;
        errand.trips++;
        if (errand.homeward) {
            goods.computeIfPresent(GOODS[roll(villager, GOODS.length)], (good, count) -> count > 1 ? count - 1 : null);
            moods.get(villager).hungry = false;
            hunger.set(villager, 0);
        }
        int crop = crops[errand.field * CROPS_PER_ROOM + errand.trips % CROPS_PER_ROOM];
        Crop plant = plants.get(crop);
        if (plant.ripe) {
            plant.ripe = false;
            plant.harvests++;
            growth.set(crop, 0);
            goods.merge(plant.good, 1, Integer::sum);
        }
        rest(villager);
    }

    private void rest(int villager) {
        setOut.set(villager, simulation.tick() + 10 + roll(villager, 60));
    }

    private void trade(int one, int other) {
        moods.get(one).friends++;
        moods.get(other).friends++;
        Good good = GOODS[roll(one, GOODS.length)];
        Integer given = baskets.get(one).goods.remove(good);
        if (given != null) {
            baskets.get(other).goods.merge(good, given, Integer::sum);
        }
    }

    private int roll(int entity, int sides) {
        return simulation.dice().roll(simulation.stableId(entity), simulation.tick(), sides);
    }
}
