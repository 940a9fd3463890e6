package dev.offstage.fidelity.couriers;

import static dev.offstage.fidelity.Level.REAL;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.motion.Body;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * A game that is no factory. Couriers walk a road of three farms and carry off ripe crops; rain changes how fast a crop
 * grows; and in the middle farm an archer's arrow makes a courier drop the load.
 */
public final class CourierGame extends BaseSystem {
    static final List<String> FARMS = List.of("west", "ambush", "east");
    static final int RIPE = 600;

    /** Growth is {@code grown + rate * (tick - since)}: nothing is counted while it grows. */
    public static final class Crop extends Component {
        long since;
        long grown;
        int rate;
        int harvest;
    }

    public static final class Courier extends Component {
        int load;
        int delivered;
        int wounds;
        double pace;
    }

    public static final class Sprite extends Component {}

    Simulation simulation;
    Rooms rooms;
    Flights flights;
    ComponentMapper<Crop> crops;
    ComponentMapper<Courier> couriers;
    private Alarm ripe;
    private Alarm rested;

    static World build() {
        return new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder()
                        .motion(new Countryside.Walking())
                        .facet(Facet.of(Levels.only(REAL), Aspect.one(Crop.class, Courier.class), Sprite.class))
                        .build())
                .with(new CourierGame())
                .build());
    }

    static CourierGame in(World world) {
        return world.getSystem(CourierGame.class);
    }

    @Override
    protected void initialize() {
        ripe = simulation.alarm("ripe", this::harvest);
        rested = simulation.alarm("rested", this::setOff);
        flights.onArrival(this::arrived);
        flights.onCollision(this::collided);
        for (int i = 0; i < FARMS.size(); i++) {
            int farm = rooms.create(FARMS.get(i), new Countryside(200, 100, 150, 20 + 6 * i));
            rooms.place(farm, 200 * i, 0, 200, 100);
            int crop = world.create();
            crops.create(crop);
            rooms.join(crop, farm);
            rooms.bind(farm, 0, crop);
            rain(i, 3 + i);
            hire(i, 1.5 + i / 3.0);
        }
        rooms.setCollisions(rooms.find("ambush"), true);
    }

    @Override
    protected void processSystem() {}

    void hire(int farm, double pace) {
        int courier = world.create();
        couriers.create(courier).pace = farm == 2 ? -pace : pace;
        rooms.join(courier, rooms.find(FARMS.get(farm)));
        setOff(courier);
    }

    void rain(int farm, int rate) {
        int entity = crop(farm);
        Crop crop = crops.get(entity);
        crop.grown += crop.rate * (simulation.tick() - crop.since);
        crop.since = simulation.tick();
        crop.rate = rate;
        ripe.set(entity, crop.since + (RIPE - crop.grown + rate - 1) / rate);
    }

    void moveFord(int farm, double x) {
        int room = rooms.find(FARMS.get(farm));
        Countryside old = rooms.layout(room, Countryside.class);
        rooms.setLayout(room, new Countryside(old.length(), old.gate(), x, old.floodPeriod()));
    }

    /** Shoots along the road from the middle farm's western edge. */
    void shoot(double speed) {
        Body arrow = new Body().at(0, 50).velocity(speed, 0).radius(1).data(Countryside.Walking.ARROW);
        flights.launch(world.create(), rooms.find("ambush"), arrow, 60);
    }

    int crop(int farm) {
        IntBag all = rooms.entities(rooms.find(FARMS.get(farm)), new IntBag());
        return IntStream.range(0, all.size())
                .map(all::get)
                .filter(crops::has)
                .findFirst()
                .orElseThrow();
    }

    int total(ToIntFunction<Courier> field) {
        IntBag all = world.getAspectSubscriptionManager()
                .get(Aspect.all(Courier.class))
                .getEntities();
        return IntStream.range(0, all.size())
                .map(i -> field.applyAsInt(couriers.get(all.get(i))))
                .sum();
    }

    private void harvest(int entity) {
        Crop crop = crops.get(entity);
        crop.harvest++;
        crop.grown = 0;
        crop.since = simulation.tick();
        ripe.set(entity, crop.since + (RIPE + crop.rate - 1) / crop.rate);
    }

    private void setOff(int courier) {
        double pace = couriers.get(courier).pace;
        flights.launch(
                courier,
                rooms.roomOf(courier),
                new Body().at(pace > 0 ? 0 : 199, 50).velocity(pace, 0).radius(4));
    }

    private void arrived(Arrival arrival) {
        Courier courier = couriers.get(arrival.entity());
        if (courier != null && arrival.kind() == Arrival.Kind.SENSOR) {
            courier.load += crops.get(arrival.recipient()).harvest;
            crops.get(arrival.recipient()).harvest = 0;
        } else if (courier != null && arrival.kind() == Arrival.Kind.LOST) {
            // The road's end: unload, rest, and turn back.
            courier.delivered += courier.load;
            courier.load = 0;
            courier.pace = -courier.pace;
            flights.land(arrival.entity());
            rested.set(arrival.entity(), simulation.tick() + 15);
        }
    }

    private void collided(int first, int second) {
        if (couriers.has(first) != couriers.has(second)) {
            Courier courier = couriers.get(couriers.has(first) ? first : second);
            courier.wounds++;
            courier.load = 0;
            world.delete(couriers.has(first) ? second : first);
        }
    }
}
