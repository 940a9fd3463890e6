package dev.offstage.benchmarks.scene;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Alarm;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Counters;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import java.util.stream.IntStream;
import org.joml.Vector2dc;

/**
 * A colony game. For every 20 rooms it has 60 people, who sleep for a third of the day, and otherwise go between their work, a store
 * and, when hungry, a mess; 3 raiders, who roam day and night and draw an arrow in each room that they enter; 100 crops and 20 tanks.
 * In 200 rooms, one door shuts and one floor is edited every two hours, never twice alike, and the door opens an hour later.
 *
 * <p>Meetings are only counted, so the game does the same with them and without.
 */
@SuppressWarnings("NullAway.Init")
public final class Colony extends BaseSystem {
    /** 24 minutes, at 60 ticks a second. */
    public static final int DAY = 86_400;

    private static final int HOUR = DAY / 24;
    private static final int STORE = 7;
    private static final int MESS = 12;
    private static final Vector2dc[] SPOTS =
            IntStream.range(0, 36).mapToObj(ColonyMap::spot).toArray(Vector2dc[]::new);

    /** How its people get about. */
    public enum Way {
        ALARMS,
        WALKERS,
        MEETINGS
    }

    enum Errand {
        SLEEP,
        WORK,
        HAUL,
        EAT
    }

    /** One of the colony's people. */
    public static final class Person extends Component {
        int district;
        int number;
        Errand errand = Errand.SLEEP;
        boolean hungry;
        int friends;
        int frights;
    }

    /** One of its raiders. */
    public static final class Raider extends Component {
        int district;
        int wounds;
    }

    /** An arrow in flight. */
    public static final class Arrow extends Component {}

    // What has happened so far.
    public long trips;
    public long crossings;
    public long thresholds;
    public long meetings;

    private final ColonyMap map;
    private final Way way;
    private final Body shot = new Body();
    private Simulation simulation;
    private Rooms rooms;
    private Flights flights;
    private ComponentMapper<Person> people;
    private ComponentMapper<Raider> raiders;
    private ComponentMapper<Arrow> arrows;
    private Travel travel;
    private Alarm setOut;
    private Alarm edit;
    private Gauge hunger;
    private Gauge growth;
    private Gauge water;

    private Colony(int rooms, Way way) {
        map = new ColonyMap(rooms);
        this.way = way;
    }

    /** A colony with every room at one level. */
    public static Colony of(int rooms, Way way, Level level) {
        Colony colony = new Colony(rooms, way);
        World world = new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().motion(new Ballistics()).build())
                .with(colony)
                .build());
        world.getSystem(Rooms.class).pinAll(level);
        return colony;
    }

    /** Runs that many ticks, one by one. */
    public void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
        }
    }

    public long digest() {
        return simulation.digest();
    }

    public Counters counters() {
        return flights.counters();
    }

    @Override
    protected void initialize() {
        setOut = simulation.alarm("set out", this::setOut);
        edit = simulation.alarm("edit", this::edit);
        hunger = simulation.gauge("hunger", 0, 12 * HOUR).onRise(6 * HOUR, this::starve);
        growth = simulation.gauge("growth", 0, DAY).onRise(DAY / 2, crop -> refill(growth, crop, 0));
        water = simulation.gauge("water", 0, DAY).onFall(0, tank -> refill(water, tank, DAY / 4));
        Layout air = Layout.builder(ColonyMap.TILES, ColonyMap.TILES).build();
        int[] entities = IntStream.range(0, map.rooms)
                .map(i -> rooms.create("room " + i, air))
                .toArray();
        Travel.Listeners listeners = new Travel.Listeners(this::entered, this::arrived, this::rest);
        travel = way == Way.ALARMS
                ? new AlarmTravel(world, map, entities, listeners)
                : new WalkerTravel(world, map, entities, listeners);
        if (way == Way.MEETINGS) {
            listen(world.getSystem(Meetings.class));
        }
        for (int room = 0; room < map.rooms; room++) {
            furnish(entities[room]);
            if (room % 200 == 0) {
                edit.set(entities[room], 1 + roll(entities[room], HOUR));
            }
        }
        IntStream.range(0, map.rooms / ColonyMap.DISTRICT).forEach(this::settle);
    }

    @Override
    protected void processSystem() {}

    private void listen(Meetings all) {
        all.between("greeting", Aspect.all(Person.class), Aspect.all(Person.class), 1.5)
                .onMeet((one, other) -> {
                    people.get(one).friends++;
                    people.get(other).friends++;
                    meetings++;
                });
        all.between("fright", Aspect.all(Person.class), Aspect.all(Raider.class), 3)
                .onMeet((person, raider) -> {
                    people.get(person).frights++;
                    meetings++;
                });
        all.between("hit", Aspect.all(Raider.class), Aspect.all(Arrow.class), 0.5)
                .onMeet((raider, arrow) -> {
                    raiders.get(raider).wounds++;
                    meetings++;
                });
    }

    private void furnish(int room) {
        for (int i = 0; i < 6; i++) {
            int entity = world.create();
            Gauge gauge = i == 0 ? water : growth;
            rooms.join(entity, room);
            gauge.set(entity, 1 + roll(entity, DAY / 4));
            gauge.setRate(entity, i == 0 ? -1 : 1);
        }
    }

    private void settle(int district) {
        for (int number = 0; number < 63; number++) {
            int entity = world.create();
            if (number < 60) {
                people.create(entity).district = district;
                people.get(entity).number = number;
                hunger.set(entity, roll(entity, 6 * HOUR));
                hunger.setRate(entity, 1);
            } else {
                raiders.create(entity).district = district;
            }
            travel.put(entity, map.room(district, number % ColonyMap.DISTRICT), SPOTS[number % SPOTS.length]);
            setOut.set(entity, 1 + roll(entity, HOUR));
        }
    }

    private void setOut(int entity) {
        if (raiders.has(entity)) {
            int room = map.room(raiders.get(entity).district, roll(entity, ColonyMap.DISTRICT));
            travel.send(entity, room, SPOTS[room % SPOTS.length], 0.08);
            return;
        }
        Person person = people.get(entity);
        boolean night = simulation.tick() % DAY >= 16 * HOUR;
        person.errand = night
                ? Errand.SLEEP
                : person.hungry ? Errand.EAT : person.errand == Errand.WORK ? Errand.HAUL : Errand.WORK;
        int room = switch (person.errand) {
            case SLEEP -> person.number % ColonyMap.DISTRICT;
            case WORK -> (7 * person.number + person.number / ColonyMap.DISTRICT) % ColonyMap.DISTRICT;
            case HAUL -> STORE;
            case EAT -> MESS;
        };
        int spot = person.errand == Errand.WORK ? 5 * person.number + 1 : person.number;
        travel.send(
                entity,
                map.room(person.district, room),
                SPOTS[spot % SPOTS.length],
                0.05 + 0.005 * (person.number % 5));
    }

    private void entered(int entity) {
        crossings++;
        if (raiders.has(entity)) {
            int arrow = world.create();
            arrows.create(arrow);
            flights.launch(arrow, rooms.roomOf(entity), shot.at(8.5, 8.5).aim(90 * roll(entity, 4), 20), 60);
        }
    }

    private void arrived(int entity) {
        trips++;
        Person person = people.has(entity) ? people.get(entity) : null;
        if (person == null || person.errand == Errand.HAUL) {
            rest(entity);
        } else if (person.errand == Errand.SLEEP) {
            setOut.set(entity, (simulation.tick() + DAY / 2) / DAY * DAY + 1 + roll(entity, HOUR));
        } else {
            if (person.errand == Errand.EAT) {
                person.hungry = false;
                hunger.set(entity, 0);
            }
            setOut.set(entity, simulation.tick() + HOUR / 4 + roll(entity, HOUR / 2));
        }
    }

    private void rest(int entity) {
        setOut.set(entity, simulation.tick() + 60 + roll(entity, 240));
    }

    private void starve(int person) {
        thresholds++;
        people.get(person).hungry = true;
    }

    private void refill(Gauge gauge, int entity, long value) {
        thresholds++;
        gauge.set(entity, value);
    }

    /** On even hours a door shuts. On odd ones it opens, and a room gets its plan with one more tile of mud or wall. */
    private void edit(int builder) {
        long hour = simulation.tick() / HOUR;
        int door = simulation.dice().roll(simulation.stableId(builder), -1 - hour / 2, map.doors.size());
        travel.setOpen(door, hour % 2 == 1);
        if (hour % 2 == 1) {
            int room = map.doors.get((31 * door + 7) % map.doors.size()).from();
            int tile = roll(builder, 8 * 16 * 2);
            travel.setFloor(room, ColonyMap.floor(room).with(1 + 2 * (tile % 7), tile / 8 % 16, tile / 128 * 4));
        }
        edit.set(builder, simulation.tick() + HOUR);
    }

    private int roll(int entity, int sides) {
        return simulation.dice().roll(simulation.stableId(entity), simulation.tick(), sides);
    }
}
