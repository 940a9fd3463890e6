package dev.offstage.fidelity.equivalence;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;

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
import dev.offstage.core.Dice;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flight;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Launcher;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Resident;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * A game made to stress the library: four seeded rooms in a square, with every kind of obstacle, whose guns fire balls
 * at targets that take some and refuse others. Balls are ordinary and light, with and without a launcher. Listeners also edit, push and land during the tick.
 */
public final class Pinball extends BaseSystem {
    static final List<String> MOVES = List.of(
            "edit",
            "remodel",
            "push in",
            "convert in",
            "delete in",
            "look into",
            "focus",
            "collide",
            "replace the gun of",
            "rebuild");

    private static final int SIZE = 200;

    /** A gun, and the target of slot 0. Its trace takes in every arrival, so that a slip in order or place persists. */
    public static final class Gun extends Component {
        int shots;
        int hits;
        long trace;

        /** For its first three aims with a short life, and then with a long one. */
        List<Launcher> launchers = List.of();
    }

    public static final class Sprite extends Component {
        int room;
    }

    public static final class Asleep extends Component {}

    /** What light flights of odd cargo have, with physics. */
    public static final class Glow extends Component {
        long cargo;
    }

    /** Whether every ball is an ordinary flight with a body of its own. The game must go the same either way. */
    boolean plain;

    /** Runs in each of the game's hooks, with its name. */
    Consumer<String> hook = name -> {};

    final Set<String> seen = new HashSet<>();
    private final long seed;
    private Simulation simulation;
    private Rooms rooms;
    private Flights flights;
    private ComponentMapper<Gun> guns;
    private ComponentMapper<Sprite> sprites;
    private ComponentMapper<Asleep> asleep;
    private ComponentMapper<Glow> glows;
    private Alarm reload;

    private Pinball(long seed) {
        this.seed = seed;
    }

    static World build(long seed, ArtemisPlugin... more) {
        Pinball game = new Pinball(seed);
        return new World(new WorldConfigurationBuilder()
                .with(Core.builder()
                        .seed(seed)
                        .checkMarks(true)
                        .outsideEntities(8)
                        .build())
                .with(Fidelity.builder()
                        .motion(game.new Hooked())
                        .memoCapacity(seed % 3 == 0 ? 24 : 1 << 14)
                        .neighbours(PHYSICS, (int) (seed & 1))
                        .linger((int) (seed & 6))
                        .facet(
                                Levels.only(REAL),
                                Aspect.all(Flight.class),
                                entity -> game.hook.accept("attach"),
                                Sprite.class)
                        .facet(Facet.ofLight(Levels.only(REAL), cargo -> true, Sprite.class)
                                .onRelease(entity -> game.hook.accept("release")))
                        .facet(Facet.ofLight(Levels.atLeast(PHYSICS), cargo -> cargo % 2 != 0, Glow.class)
                                .onAttach(game::glow))
                        .facet(Facet.of(Levels.only(ABSTRACT), Aspect.all(Resident.class), Asleep.class))
                        .build())
                .with(more)
                .with(game)
                .build());
    }

    static Arbitrary<Action> actions() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, 3),
                        Arbitraries.integers().between(0, 5))
                .flatAs((room, n) -> Arbitraries.of(IntStream.range(0, MOVES.size())
                        .mapToObj(move -> Action.of(
                                MOVES.get(move) + " room " + room + " (" + n + ")",
                                world -> world.getSystem(Pinball.class).move(move, room, n)))
                        .toList()));
    }

    /** Makes one of the player's {@link #MOVES} in a room, in one of six ways. */
    void move(int move, int index, int n) {
        int room = rooms.find("room" + index);
        switch (MOVES.get(move)) {
            case "edit" -> edit(room, n);
            case "remodel" -> edit(room, n + 6);
            case "push in" -> push(room, n);
            case "convert in" -> convert(room, n);
            case "delete in" -> delete(room, n);
            case "look into" -> look(room);
            case "focus" -> rooms.focus(room);
            case "collide" -> rooms.setCollisions(room, n < 3);
            case "replace the gun of" -> replaceGun(room);
            default -> rebuild(index, room);
        }
    }

    @Override
    protected void initialize() {
        reload = simulation.alarm("reload", this::fire);
        flights.onArrival(this::arrived);
        flights.onCollision((first, second) -> {
            seen.add(flights.isLight(first) == flights.isLight(second) ? "collision" : "mixed collision");
            hook.accept("collision");
        });
        rooms.onLevelChange((room, from, to) -> {
            note("switch in mid-flight", room);
            hook.accept("level");
        });
        IntStream.range(0, 4).forEach(this::addRoom);
        rooms.setCollisions(rooms.find("room2"), seed % 5 < 3);
        addPortals();
    }

    @Override
    protected void processSystem() {}

    /** Facets are those of each room's level, and the roster holds every flight. */
    void checkDerivedState() {
        for (int room : rooms.all()) {
            IntBag all = rooms.entities(room, new IntBag());
            for (int i = 0; i < all.size(); i++) {
                boolean flying = flights.isFlying(all.get(i));
                long cargo =
                        flights.isLight(all.get(i)) && rooms.level(room) != ABSTRACT ? flights.cargo(all.get(i)) : 0;
                if (sprites.has(all.get(i)) != (flying && rooms.level(room) == REAL)
                        || (glows.has(all.get(i)) ? glows.get(all.get(i)).cargo : 0) != (cargo % 2 == 0 ? 0 : cargo)
                        || asleep.has(all.get(i)) != (!flying && rooms.level(room) == ABSTRACT)) {
                    throw new AssertionError("Wrong facets on " + all.get(i) + " at tick " + simulation.tick());
                }
            }
        }
    }

    private void addRoom(int index) {
        int room = rooms.create("room" + index, layout(index % 3));
        rooms.place(room, index % 2 * SIZE, Math.floorDiv(index, 2) * SIZE, SIZE, SIZE);
        addGun(room);
    }

    private void addPortals() {
        int[] all = rooms.all();
        for (int i = 0; i < all.length; i++) {
            rooms.portal(all[i], 1, all[(int) Math.floorMod(seed + 3L * i, 4L)], 60, 30, 45 * i);
        }
    }

    private void addGun(int room) {
        int gun = world.create();
        long id = simulation.stableId(gun);
        guns.create(gun).launchers = IntStream.range(0, 6)
                .mapToObj(i -> flights.launcher(room, ball(id, 61 * (i % 3)), i < 3 ? 40 : 400))
                .toList();
        rooms.join(gun, room);
        rooms.bind(room, 0, gun);
        reload.set(gun, simulation.tick() + 1);
    }

    private Layout layout(int variant) {
        SplittableRandom random = new SplittableRandom(seed * 31 + variant);
        Supplier<Shape> shape = () -> {
            double x = random.nextInt(SIZE - 30);
            double y = random.nextInt(SIZE - 30);
            Shape[] shapes = {
                Shape.rectangle(x, y, 50, 20),
                Shape.ellipse(x, y, 40, 25),
                Shape.circle(x, y, 15),
                Shape.polyline(x, y, x + 30, y + 20, x + 60, y)
            };
            return shapes[random.nextInt(shapes.length)].rotated(random.nextInt(4) * 25, x, y);
        };
        Layout.Builder layout = Layout.builder(SIZE, SIZE)
                .gravity(0, 150 * random.nextInt(4))
                .sensor(0, shape.get())
                .sensor(0, shape.get())
                .sensor(1, shape.get())
                .wall(shape.get())
                .mirror(shape.get(), random.nextInt(4) * 0.4)
                .mirror(Shape.polyline(0, 150, 5, 195, 120, 195, 130, 170), random.nextInt(3) * 0.3);
        for (int fan = random.nextInt(4); fan > 0; fan--) {
            layout.field(
                    Shape.circle(random.nextInt(SIZE), random.nextInt(SIZE), 45), 200, -700, random.nextInt(2, 8), 1);
        }
        return layout.build();
    }

    private void fire(int entity) {
        Gun gun = guns.get(entity);
        long id = simulation.stableId(entity);
        Dice dice = simulation.dice();
        int aim = dice.roll(id, gun.shots, 6);
        int way = plain ? 0 : dice.roll(id, -2L - gun.shots, 5);
        Body ball = ball(id, id % 4 == 0 ? 360 * dice.uniform(id, gun.shots) : 61 * aim);
        int lifetime = gun.shots++ % 3 == 0 ? 40 : 400;
        Launcher launcher =
                way > 1 && aim < 3 && id % 4 != 0 ? gun.launchers.get(lifetime == 40 ? aim : aim + 3) : null;
        hook.accept("alarm");
        if (way == 0 || way == 2) {
            if (launcher == null) {
                flights.launch(world.create(), rooms.roomOf(entity), ball, lifetime);
            } else {
                flights.launch(world.create(), launcher);
            }
        } else {
            long cargo = nextStableId();
            if (launcher == null) {
                flights.launchLight(rooms.roomOf(entity), ball, lifetime, cargo);
            } else {
                flights.launchLight(launcher, cargo);
            }
        }
        reload.set(entity, simulation.tick() + 7 + id % 9);
    }

    /** A light ball's cargo is its own stable id, so that a mix-up shows. */
    private long nextStableId() {
        return world.getSystem(Kernel.class)
                .entities()
                .allocator()
                .main()
                .counter()
                .next();
    }

    private Body ball(long gun, double angle) {
        return new Body()
                .at(90, 90)
                .aim(angle, 40 + 60 * simulation.dice().roll(gun, -1, 4))
                .radius(4);
    }

    /** All that the game has noticed, whatever kinds of flight it used. */
    List<Long> traces() {
        return IntStream.of(rooms.all())
                .mapToObj(room -> guns.get(gunOf(room)).trace)
                .toList();
    }

    private void arrived(Arrival arrival) {
        seen.add((flights.isLight(arrival.entity()) ? "light " : "") + arrival.kind());
        Gun gun = guns.get(gunOf(arrival.room()));
        gun.trace = 31 * gun.trace
                + (simulation.stableId(arrival.entity()) + " " + arrival.kind()).hashCode()
                + hash(arrival.body());
        if (arrival.cargo() != (flights.isLight(arrival.entity()) ? simulation.stableId(arrival.entity()) : 0)) {
            throw new AssertionError("Wrong cargo on " + arrival);
        }
        hook.accept("arrival");
        if (arrival.kind() == Arrival.Kind.SENSOR) {
            int hits = ++guns.get(arrival.recipient()).hits;
            seen.add(hits % 2 == 0 ? "delivery" : "refusal");
            if (hits % 2 == 0) {
                world.delete(arrival.entity());
            } else if (hits % 23 == 0) {
                edit(arrival.room(), hits % 3);
            } else if (hits % 7 == 0) {
                push(arrival.room(), hits % 5);
            } else if (hits % 31 == 0) {
                flights.land(arrival.entity());
            }
        }
    }

    private void edit(int room, int variant) {
        note("edit in mid-flight", room);
        rooms.setLayout(room, layout(variant));
    }

    private void push(int room, int n) {
        IntBag flying = flights.in(room, new IntBag());
        if (!flying.isEmpty()) {
            flights.push(flying.get(n % flying.size()), 50 * n - 100, -120);
        }
    }

    private void convert(int room, int n) {
        IntBag flying = flights.in(room, new IntBag());
        for (int i = n % 2; i < flying.size() && !plain; i += 2) {
            if (flights.isLight(flying.get(i))) {
                flights.makeOrdinary(flying.get(i));
            } else {
                flights.makeLight(flying.get(i), simulation.stableId(flying.get(i)));
            }
            seen.add("conversion");
        }
    }

    private void delete(int room, int n) {
        IntBag flying = flights.in(room, new IntBag());
        for (int i = n; i < flying.size(); i += 3) {
            world.delete(flying.get(i));
        }
    }

    private void glow(int entity) {
        hook.accept("attach");
        glows.get(entity).cargo = flights.cargo(entity);
    }

    /** Makes every position in the room logical state, so that the twins must agree on it. */
    private void look(int room) {
        Gun gun = guns.get(gunOf(room));
        IntBag flying = flights.in(room, new IntBag());
        for (int i = 0; i < flying.size(); i++) {
            gun.trace = 31 * gun.trace + hash(flights.body(flying.get(i), 0.5, new Body()));
        }
    }

    private void replaceGun(int room) {
        world.delete(gunOf(room));
        addGun(room);
    }

    private void rebuild(int index, int room) {
        rooms.remove(room);
        addRoom(index);
        addPortals();
    }

    private int gunOf(int room) {
        IntBag all = rooms.entities(room, new IntBag());
        return IntStream.range(0, all.size())
                .map(all::get)
                .filter(guns::has)
                .findFirst()
                .orElseThrow();
    }

    private void note(String event, int room) {
        if (!flights.in(room, new IntBag()).isEmpty()) {
            seen.add(event);
        }
    }

    private final class Hooked implements Motion<Layout> {
        private final Ballistics ballistics = new Ballistics();

        @Override
        public Class<Layout> layoutType() {
            return Layout.class;
        }

        @Override
        public void step(Layout layout, Body body, Step step) {
            ballistics.step(layout, body, step);
            hook.accept("motion");
        }

        @Override
        public boolean collide(Body first, Body second) {
            return ballistics.collide(first, second);
        }
    }

    private static int hash(Body body) {
        return Arrays.hashCode(new double[] {body.x, body.y, body.vx, body.vy});
    }
}
