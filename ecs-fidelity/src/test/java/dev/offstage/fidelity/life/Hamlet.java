package dev.offstage.fidelity.life;

import com.artemis.ArtemisPlugin;
import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Meeting;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.fidelity.walking.WalkEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/**
 * A small random game with all of life off screen: six rooms in a ring with a short cut, folk who run errands until they tire, wolves who chase
 * them, wells that stand still, and arrows, sparks and birds in two motions. Everything that it hears goes, in order, into a hash.
 */
final class Hamlet extends BaseSystem {
    static final int ROOMS = 6;
    static final int SIDE = 8;
    static final List<String> MOVES = List.of(
            "toggle a door",
            "edit a floor",
            "edit the air",
            "edit the wind",
            "replace a room",
            "replace a door",
            "send",
            "change speed",
            "stop",
            "put",
            "delete",
            "spawn",
            "change kind",
            "throw",
            "convert",
            "rule a door",
            "hand out keys",
            "send near",
            "go to the nearest");

    private static final double[] RADII = {1.5, 2, 1, 1.25, 0.75, 3};

    public static final class Folk extends Component {}

    public static final class Wolf extends Component {}

    public static final class Missile extends Component {}

    /** A door, with its ends as the game gave them. */
    public static final class Gate extends Component {
        int room;
        int otherRoom;
        final Vector2d point = new Vector2d();
        final Vector2d otherPoint = new Vector2d();
    }

    /** All the game's other state. */
    public static final class Chronicle extends Component {
        long hash;
        long rolls;
    }

    /** Birds drift with the wind, and on every seventh tick jump: their speed says nothing of where they will be. */
    record Wind(double x) {}

    static final class Flutter implements Motion<Wind> {
        @Override
        public Class<Wind> layoutType() {
            return Wind.class;
        }

        @Override
        public void step(Wind wind, Body body, Step step) {
            body.at(body.x + wind.x(), body.y + (step.phase(7) == 0 ? 30 * body.vy : body.vy));
            if (body.x < 0 || body.x >= SIDE || body.y < 0 || body.y >= SIDE) {
                step.exit();
            }
        }
    }

    /** What has happened, for statistics. It is not state. */
    final Map<String, Integer> seen = new HashMap<>();

    /** Runs at the start of each of the game's callbacks, with its name. */
    Consumer<String> hook = name -> {};

    private final List<Meeting> kinds = new ArrayList<>();
    private Simulation simulation;
    private Rooms rooms;
    private Flights flights;
    private Walkers walkers;
    private Meetings meetings;
    private ComponentMapper<Folk> folk;
    private ComponentMapper<Wolf> wolves;
    private ComponentMapper<Missile> missiles;
    private ComponentMapper<Gate> gates;
    private ComponentMapper<Chronicle> chronicles;
    private Alarm think;
    private Gauge fatigue;

    static World build(long seed, Fidelity.Builder fidelity, ArtemisPlugin... more) {
        return new World(new WorldConfigurationBuilder()
                .with(Core.builder().seed(seed).checkMarks(true).build())
                .with(fidelity.motion(new Ballistics())
                        .motion("birds", new Flutter())
                        .build())
                .with(more)
                .with(new Hamlet())
                .build());
    }

    @Override
    protected void initialize() {
        simulation.sleeps(this);
        chronicles.create(world.create());
        think = simulation.alarm("think", this::think);
        fatigue = simulation
                .gauge("fatigue", 0, 300)
                .onRise(200, this::tire)
                .onFall(0, entity -> note("RESTED", entity, entity));
        listen("chat", meetings.between("chat", Aspect.all(Folk.class), Aspect.all(Folk.class), RADII[0]));
        listen("hunt", meetings.between("hunt", Aspect.all(Wolf.class), Aspect.all(Folk.class), RADII[1]));
        listen("hit", meetings.between("hit", Aspect.all(Missile.class), Aspect.one(Wolf.class, Folk.class), RADII[2]));
        listen("spark", meetings.betweenLight("spark", Aspect.all(Folk.class), cargo -> cargo > 0, RADII[3]));
        listen("brush", meetings.between("brush", Aspect.all(Missile.class), Aspect.all(Missile.class), RADII[4]));
        listen("stare", meetings.inSight("stare", Aspect.all(Wolf.class), Aspect.all(Folk.class), RADII[5]));
        kinds.get(1).onMeet((wolf, prey) -> walkers.setSpeed(walkers.hasPlace(prey) ? prey : placedAgain(prey), 0.25));
        kinds.get(0).onMeet((one, other) -> fatigue.add(one, 25));
        kinds.get(2).onMeet((missile, target) -> {
            if (roll(3) == 0) {
                world.delete(missile);
            }
        });
        for (WalkEvent event : WalkEvent.values()) {
            walkers.on(event, entity -> note(event.name(), entity, entity));
        }
        walkers.on(WalkEvent.ARRIVED, entity -> think.set(entity, simulation.tick() + 1 + roll(30)));
        walkers.on(WalkEvent.UNREACHABLE, entity -> think.set(entity, simulation.tick() + 1 + roll(10)));
        IntStream.range(0, ROOMS).forEach(this::buildRoom);
        IntStream.range(0, ROOMS).forEach(room -> buildDoor(room, (room + 1) % ROOMS));
        buildDoor(0, 3);
        IntStream.range(0, 12).forEach(this::spawn);
    }

    @Override
    protected void processSystem() {}

    /** One of the {@link #MOVES}, on a room and an entity that any two numbers choose. */
    void move(int move, int where, int which) {
        int room = room(where % ROOMS);
        int walker = pick(Aspect.one(Folk.class, Wolf.class), which);
        int door = pick(Aspect.all(Gate.class), which + where);
        boolean placed = walkers.hasPlace(walker);
        switch (MOVES.get(move)) {
            case "toggle a door" -> when(door >= 0, () -> walkers.setOpen(door, !walkers.isOpen(door)));
            case "edit a floor" ->
                rooms.setLayout(room, rooms.layout(room, TileGrid.class).with(roll(SIDE), roll(SIDE), roll(4)));
            case "edit the air" -> rooms.setLayout(room, air(which));
            case "edit the wind" -> rooms.setLayout(room, new Wind(0.01 * which));
            case "replace a room" -> {
                rooms.remove(room);
                buildRoom(where % ROOMS);
                buildDoor(where % ROOMS, (where + 1) % ROOMS);
                buildDoor((where + ROOMS - 1) % ROOMS, where % ROOMS);
                IntStream.range(0, 2).forEach(this::spawn);
            }
            case "replace a door" -> {
                when(door >= 0, () -> world.delete(door));
                buildDoor(where % ROOMS, which % ROOMS);
            }
            case "send" -> when(placed, () -> walkers.send(walker, room, point(), 0.05 + 0.3 * roll(40)));
            case "change speed" -> when(placed, () -> walkers.setSpeed(walker, 0.03 * (1 + where)));
            case "stop" -> when(placed, () -> walkers.stop(walker));
            case "put" -> when(walker >= 0, () -> walkers.put(walker, room, point()));
            case "delete" -> when(walker >= 0, () -> world.delete(walker));
            case "spawn" -> spawn(which);
            case "change kind" -> when(walker >= 0, () -> folk.set(walker, !folk.has(walker) || !wolves.has(walker)));
            case "throw" -> when(walker >= 0, () -> flights.launch(walker, room, shot(point())));
            case "rule a door" -> when(door >= 0, () -> walkers.setRule(door, rule()));
            case "hand out keys" ->
                when(
                        walker >= 0,
                        () -> walkers.setKeys(
                                walker, LongStream.range(0, where % 3).toArray()));
            case "send near" -> when(placed, () -> sendNear(walker, room));
            case "go to the nearest" -> when(placed, () -> goToTheNearest(walker));
            default -> convert(room);
        }
    }

    /** Call straight before a tick's movement. It returns the check of every meeting, for straight after that. */
    Runnable meetingsCheck() {
        Map<Integer, Vector2d> starts = places();
        Map<Integer, Integer> startRooms = new HashMap<>();
        Set<List<Integer>> wereTogether = new HashSet<>();
        for (int entity : starts.keySet()) {
            startRooms.put(entity, rooms.roomOf(entity));
            for (int kind = 0; kind < RADII.length; kind++) {
                for (int other : list(kinds.get(kind).partners(entity, new IntBag()))) {
                    wereTogether.add(List.of(kind, entity, other));
                }
            }
        }
        Map<Integer, Double> speeds = new HashMap<>();
        starts.keySet().stream()
                .filter(walkers::isWalking)
                .forEach(entity -> speeds.put(entity, walkers.speed(entity)));
        return () -> checkMeetings(
                wereTogether,
                entity -> flights.isFlying(entity)
                        ? startRooms.get(entity) == rooms.roomOf(entity)
                                ? starts.get(entity).distance(placeOf(entity))
                                : SIDE
                        : speeds.getOrDefault(entity, 0.0));
    }

    /**
     * Goes by distances worked out from what the game can see. Only two who have just met, and whose steps add up to more
     * than the radius, may be together beyond it.
     */
    private void checkMeetings(Set<List<Integer>> wereTogether, IntToDoubleFunction step) {
        Map<Integer, Vector2d> places = places();
        List<Integer> doors = entities(Aspect.all(Gate.class));
        for (int a : places.keySet()) {
            for (int b : places.keySet()) {
                double plain = a == b ? Double.NaN : distance(a, places.get(a), b, places.get(b), doors, false);
                for (int kind = 0; kind < RADII.length; kind++) {
                    boolean pair = pairs(kind, a, b) || pairs(kind, b, a);
                    double distance = kind == 5 && pair && a != b
                            ? distance(a, places.get(a), b, places.get(b), doors, true)
                            : plain;
                    boolean expected = distance <= RADII[kind] && pair;
                    if (kinds.get(kind).areTogether(a, b) != expected && !(Math.abs(distance - RADII[kind]) < 1e-12)) {
                        if (expected
                                || !pair
                                || wereTogether.contains(List.of(kind, a, b))
                                || step.applyAsDouble(a) + step.applyAsDouble(b) <= RADII[kind]) {
                            throw new AssertionError("On tick " + simulation.tick() + ", " + a + " and " + b + " are "
                                    + distance + " apart, but meeting " + kind + " says " + !expected);
                        }
                    }
                    if (expected && rooms.roomOf(a) != rooms.roomOf(b)) {
                        seen.merge("together through a door", 1, Integer::sum);
                    }
                }
            }
        }
    }

    private Map<Integer, Vector2d> places() {
        Map<Integer, Vector2d> places = new HashMap<>();
        for (int room : rooms.all()) {
            list(rooms.entities(room, new IntBag())).forEach(entity -> places.put(entity, placeOf(entity)));
        }
        return places;
    }

    /** What the game can ask about derived state. */
    String sight() {
        StringBuilder sight = new StringBuilder();
        for (int room : rooms.all()) {
            sight.append(Arrays.toString(rooms.neighbours(room)));
            for (int entity : list(meetings.near(room, new Vector2d(4, 4), 5, new IntBag()))) {
                sight.append(' ').append(entity).append(walkers.hasPlace(entity) ? walkers.arrivalTick(entity) : "");
                kinds.forEach(kind -> sight.append(list(kind.partners(entity, new IntBag()))));
            }
        }
        return sight.toString();
    }

    private void think(int entity) {
        hook.accept("alarm");
        if (!walkers.hasPlace(entity)) {
            placedAgain(entity);
        }
        int room = rooms.roomOf(entity);
        Vector2d here = walkers.position(entity, new Vector2d());
        switch (roll(8)) {
            case 0 -> flights.launch(missile(), room, shot(here), 60);
            case 1 ->
                flights.using("birds")
                        .launch(missile(), room, new Body().at(here).velocity(0, 0.01 * (roll(9) - 4)), 90);
            case 2 -> flights.launchLight(flights.launcher(room, shot(here), 50), roll(3));
            default -> {}
        }
        int prey = pick(Aspect.all(Folk.class), roll(12));
        if (wolves.has(entity) && walkers.hasPlace(prey)) {
            walkers.send(entity, rooms.roomOf(prey), walkers.position(prey, new Vector2d()), 0.21);
        } else {
            walkers.send(entity, room(roll(ROOMS)), point(), roll(2) == 0 ? 0.125 : 0.17);
        }
        fatigue.setRate(entity, 1);
        think.set(entity, simulation.tick() + 20 + roll(200));
        when(roll(16) == 0, () -> move(MOVES.size() - 1 - roll(4), roll(ROOMS), roll(12)));
        when(roll(24) == 0, () -> move(roll(6), roll(ROOMS), roll(12))); // Edits within a tick too.
    }

    private DoorRule rule() {
        DoorRule rule = DoorRule.NONE.withCost(roll(3)).withDelay(10 * roll(3));
        return List.of(DoorRule.NONE, rule, rule.oneWay(), rule.oneWayBack(), rule.lockedTo(roll(2)))
                .get(roll(5));
    }

    private void sendNear(int walker, int room) {
        Vector2d point = point();
        double distance = 0.5 * roll(5);
        walkers.setSpeed(walker, 0.1 * (1 + roll(9)));
        long asked = walkers.ticksToWithin(walker, room, point, distance);
        boolean sent = walkers.sendWithin(walker, room, point, distance);
        if (asked != (sent ? walkers.arrivalTick(walker) - simulation.tick() : -1)) {
            throw new AssertionError("A walk of " + asked + " ticks ends on tick " + walkers.arrivalTick(walker));
        }
    }

    private void goToTheNearest(int walker) {
        walkers.setSpeed(walker, 0.2);
        int nearest = walkers.nearest(walker, 1, folk::has);
        if (nearest >= 0 && !walkers.sendWithin(walker, nearest, 1)) {
            throw new AssertionError("The nearest to " + walker + " cannot be reached");
        }
    }

    private void tire(int entity) {
        note("TIRED", entity, entity);
        fatigue.setRate(entity, -5);
        when(walkers.hasPlace(entity), () -> walkers.stop(entity));
    }

    private int placedAgain(int entity) {
        walkers.put(entity, room(roll(ROOMS)), point());
        return entity;
    }

    private void convert(int room) {
        for (int flight : list(flights.in(room, new IntBag()))) {
            if (flights.isLight(flight)) {
                flights.makeOrdinary(flight);
                missiles.create(flight);
            } else if (missiles.has(flight)) {
                flights.makeLight(flight, 1);
            }
        }
    }

    private void listen(String name, Meeting meeting) {
        kinds.add(meeting.onMeet((a, b) -> note(name, a, b)).onPart((a, b) -> note("end of " + name, a, b)));
    }

    private void note(String what, int one, int other) {
        hook.accept(Character.isUpperCase(what.charAt(0)) ? "walk" : "meeting");
        seen.merge(what, 1, Integer::sum);
        when(what.contains("_"), () -> seen.merge("a new plan", 1, Integer::sum));
        Chronicle chronicle = chronicles.get(simulation.entity(1));
        chronicle.hash = 31 * chronicle.hash
                + Objects.hash(what, simulation.tick(), simulation.stableId(one), simulation.stableId(other));
    }

    private void buildRoom(int index) {
        TileGrid floor = TileGrid.of(1, SIDE, SIDE, (column, row) -> roll(10) == 0 && column % 7 != 0 ? roll(4) : 1);
        int room = rooms.create("room" + index, air(index), floor, new Wind(0.02));
        rooms.place(room, SIDE * index, 0, SIDE, SIDE);
    }

    private void buildDoor(int from, int to) {
        Vector2d point = new Vector2d(SIDE, 0.5 + roll(SIDE));
        Vector2d otherPoint = new Vector2d(0, 0.5 + roll(SIDE));
        Gate gate = gates.create(walkers.door(room(from), point, room(to), otherPoint));
        gate.room = room(from);
        gate.otherRoom = room(to);
        gate.point.set(point);
        gate.otherPoint.set(otherPoint);
    }

    /** Every sixth is a well, which is of the folk but never moves, and every fourth a wolf. */
    private void spawn(int number) {
        int entity = world.create();
        (number % 4 == 3 ? wolves : folk).create(entity);
        placedAgain(entity);
        fatigue.set(entity, 10L * number);
        if (number % 6 != 4) {
            think.set(entity, simulation.tick() + 1 + roll(10));
        }
    }

    private int missile() {
        int entity = world.create();
        missiles.create(entity);
        return entity;
    }

    private Body shot(Vector2dc from) {
        return new Body().at(from).aim(45 * roll(8), 9);
    }

    private static Layout air(int gravity) {
        return Layout.builder(SIDE, SIDE)
                .gravity(0, 10 * (gravity % 3))
                .mirror(Shape.polyline(0, SIDE - 0.25, SIDE, SIDE - 0.25), 0.2)
                .build();
    }

    /** Mostly a tile's centre, so that distances of exactly a radius are common. */
    private Vector2d point() {
        return new Vector2d(roll(SIDE) + (roll(4) == 0 ? 0.01 * roll(100) : 0.5), roll(SIDE) + 0.5);
    }

    private boolean pairs(int kind, int a, int b) {
        boolean ordinary = !flights.isLight(a) && !flights.isLight(b);
        return switch (kind) {
            case 0 -> ordinary && folk.has(a) && folk.has(b);
            case 1, 5 -> ordinary && wolves.has(a) && folk.has(b);
            case 2 -> ordinary && missiles.has(a) && (wolves.has(b) || folk.has(b));
            case 3 -> folk.has(a) && flights.isLight(b) && flights.cargo(b) > 0;
            default -> ordinary && missiles.has(a) && missiles.has(b);
        };
    }

    private Vector2d placeOf(int entity) {
        return flights.isFlying(entity)
                ? flights.body(entity, new Body()).position(new Vector2d())
                : walkers.position(entity, new Vector2d());
    }

    private double distance(int a, Vector2d placeA, int b, Vector2d placeB, List<Integer> doors, boolean inSight) {
        if (rooms.roomOf(a) == rooms.roomOf(b)) {
            return length(a, placeA, placeB, inSight);
        }
        double least = Double.POSITIVE_INFINITY;
        for (int door : doors) {
            Gate gate = gates.get(door);
            if (walkers.isOpen(door) && gate.room == rooms.roomOf(a) && gate.otherRoom == rooms.roomOf(b)) {
                least = Math.min(
                        least, length(a, placeA, gate.point, inSight) + length(b, placeB, gate.otherPoint, inSight));
            } else if (walkers.isOpen(door) && gate.room == rooms.roomOf(b) && gate.otherRoom == rooms.roomOf(a)) {
                least = Math.min(
                        least, length(b, placeB, gate.point, inSight) + length(a, placeA, gate.otherPoint, inSight));
            }
        }
        return least;
    }

    private double length(int entity, Vector2d from, Vector2d to, boolean inSight) {
        return inSight && !TileGrid.finder().isInSight(rooms.layout(rooms.roomOf(entity), TileGrid.class), from, to)
                ? Double.POSITIVE_INFINITY
                : from.distance(to);
    }

    private int room(int index) {
        return rooms.find("room" + index);
    }

    private int roll(int sides) {
        return simulation.dice().roll(1, chronicles.get(simulation.entity(1)).rolls++, sides);
    }

    private int pick(Aspect.Builder aspect, int which) {
        List<Integer> entities = entities(aspect);
        return entities.isEmpty() ? -1 : entities.get(which % entities.size());
    }

    /** By their components rather than from a subscription, so that no flush matters. */
    private List<Integer> entities(Aspect.Builder builder) {
        Aspect aspect = builder.build(world);
        int first = simulation.entity(1);
        return IntStream.range(first, first + 128)
                .filter(entity -> simulation.isAlive(entity) && aspect.isInterested(world.getEntity(entity)))
                .boxed()
                .sorted(Comparator.comparingLong(simulation::stableId))
                .toList();
    }

    private static List<Integer> list(IntBag bag) {
        return IntStream.range(0, bag.size()).mapToObj(bag::get).toList();
    }

    private static void when(boolean condition, Runnable action) {
        if (condition) {
            action.run();
        }
    }
}
