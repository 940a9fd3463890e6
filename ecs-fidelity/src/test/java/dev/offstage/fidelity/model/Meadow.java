package dev.offstage.fidelity.model;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.StateModel;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.fidelity.walking.WalkEvent;
import dev.offstage.history.History;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector2d;

/**
 * A game of two rooms in which critters walk, meet, throw seeds, sicken and die. It is small enough to be built and played
 * in a millisecond or two, and uses every kind of callback.
 */
final class Meadow extends BaseSystem {
    static final List<String> ROOMS = List.of("west", "east");
    static final TileGrid FLOOR = TileGrid.parse(1, "....\n.#..\n....\n");
    private static final Layout AIR = Layout.builder(4, 3).build();

    public static class Critter extends Component {
        int health;
        List<Integer> meals = new ArrayList<>();
    }

    public static class Fever extends PooledComponent {
        int left;

        @Override
        protected void reset() {
            left = 0;
        }
    }

    public static class Bone extends Component {
        int size;
    }

    public static class Purse extends Component {
        int gold;
    }

    /** Logic reads it, and only direct writes between ticks change it. */
    public static class Weather extends Component {
        int warmth;
    }

    /** Added by hand, and rebuilt by nobody. */
    @Derived
    public static class Hat extends Component {}

    /** The facet, with the outside entity that its hook has made. */
    public static class Glow extends Component {
        int halo;
    }

    public static class Halo extends Component {}

    /** Of entities outside the simulation. */
    public static class Spark extends Component {
        int age;
    }

    /** What stands beside the game's state: the test's means to watch and to disturb it. */
    static final class Probe {
        final Trap trap = new Trap();
        BiConsumer<Integer, Integer> onEvent = (subject, value) -> {};
        Runnable onTick = () -> {};
        int frames;
        int levelChanges;
        int facetHooks;
    }

    @Derived
    final Probe probe = new Probe();

    Simulation simulation;
    Rooms rooms;
    Flights flights;
    Walkers walkers;
    Meetings meetings;
    ComponentMapper<Critter> critters;
    ComponentMapper<Fever> fevers;
    ComponentMapper<Bone> bones;
    ComponentMapper<Purse> purses;
    ComponentMapper<Weather> weathers;
    ComponentMapper<Glow> glows;
    Alarm hunger;
    long score;

    /** With a null history, the game has none. */
    static Meadow build(History history, Consumer<StateModel> state) {
        Meadow game = new Meadow();
        Facet glow = Facet.of(Levels.only(Level.REAL), Aspect.all(Critter.class), Glow.class)
                .onAttach(game::lightUp)
                .onRelease(game::putOut);
        WorldConfigurationBuilder builder = new WorldConfigurationBuilder()
                .with(Core.builder().seed(5).outsideEntities(512).state(state).build())
                .with(Fidelity.builder()
                        .motion(new Ballistics())
                        .facet(glow)
                        .linger(3)
                        .build())
                .with(game, new Sickness(), new Life(), new Sparks(), new Camera(), new Drawing());
        synchronized (Meadow.class) {
            new World((history == null ? builder : builder.with(history)).build());
        }
        return game;
    }

    World world() {
        return world;
    }

    @Override
    protected void initialize() {
        simulation.state().track(this, "score").rebuild(Critter.class, entity -> spring(Trap.Site.REBUILD));
        simulation.sleeps(this);
        int farm = world.create();
        purses.create(farm).gold = 6;
        weathers.create(farm);
        hunger = simulation.alarm("hunger", this::starve);
        flights.onArrival(arrival -> {
            spring(Trap.Site.ARRIVAL);
            purse().gold++;
            probe.onEvent.accept(arrival.entity(), (int) (score % 7));
        });
        walkers.on(WalkEvent.ARRIVED, walker -> {
            spring(Trap.Site.WALK);
            simulation.edit(new Commands.Reward(walker));
        });
        meetings.between("chat", Aspect.all(Critter.class), Aspect.all(Critter.class), 0.8)
                .onMeet((one, other) -> {
                    spring(Trap.Site.MEETING);
                    score += simulation.stableId(one) * simulation.tick();
                });
        meetings.inSight("glance", Aspect.all(Critter.class), Aspect.all(Critter.class), 2.5)
                .onMeet((one, other) -> score += simulation.stableId(other) * simulation.tick())
                .onPart((one, other) -> score -= simulation.tick());
        rooms.onLevelChange((room, from, to) -> {
            probe.levelChanges++;
            spring(Trap.Site.LEVEL);
        });
        simulation.addRestoreListener(restore -> spring(Trap.Site.RESTORE));
        simulation.afterTick(() -> spring(Trap.Site.AFTER_TICK), () -> Alarm.NEVER);
        ROOMS.forEach(this::makeRoom);
        hatch(0, 4);
        hatch(1, 9);
    }

    @Override
    protected void processSystem() {
        spring(Trap.Site.SYSTEM);
        probe.onTick.run();
    }

    void spring(Trap.Site site) {
        probe.trap.spring(site);
    }

    void makeRoom(String name) {
        int room = rooms.create(name, FLOOR, AIR);
        rooms.place(room, 4 * ROOMS.indexOf(name), 0, 4, 3);
        if (rooms.all().length == 2) {
            walkers.door(room(0), new Vector2d(4, 0.5), room(1), new Vector2d(0, 0.5));
        }
    }

    int room(int index) {
        return rooms.find(ROOMS.get(index));
    }

    int farm() {
        return simulation.entity(1);
    }

    Purse purse() {
        return purses.get(farm());
    }

    void hatch(int room, int health) {
        int critter = world.create();
        critters.create(critter).health = health;
        walkers.put(critter, room(room), FLOOR.centre(health % 4, 2));
        hunger.set(critter, simulation.tick() + 2 + health);
        probe.onEvent.accept(critter, 100 + health);
    }

    private void starve(int entity) {
        spring(Trap.Site.ALARM);
        Critter critter = critters.get(entity);
        int roll = simulation.dice().roll(simulation.stableId(entity), critter.meals.size(), 3);
        critter.meals.add(roll);
        Body seed = new Body().at(2, 1.5).velocity(40 * (roll - 1), 7).radius(0.1);
        if (roll == 0) {
            flights.launch(world.create(), rooms.roomOf(entity), seed, 9);
        } else {
            flights.launchLight(rooms.roomOf(entity), seed, 9, roll);
        }
        hunger.set(entity, simulation.tick() + 11 + roll + weathers.get(farm()).warmth % 5);
        hurt(entity, 2);
    }

    private void hurt(int entity, int damage) {
        critters.get(entity).health -= damage;
        if (critters.get(entity).health <= 0) {
            world.delete(entity);
        }
    }

    private void lightUp(int entity) {
        probe.facetHooks++;
        spring(Trap.Site.ATTACH);
        glows.get(entity).halo = simulation.createOutside(entity);
        world.getMapper(Halo.class).create(glows.get(entity).halo);
    }

    private void putOut(int entity) {
        probe.facetHooks++;
        if (simulation.isAlive(glows.get(entity).halo)) {
            world.delete(glows.get(entity).halo);
        }
        spring(Trap.Site.RELEASE);
    }

    /** The living entities, those outside the simulation first. Asking flushes nothing. */
    int[] living() {
        IdAllocator ids = world.getSystem(Kernel.class).entities().allocator();
        IntArrayList living = new IntArrayList();
        for (int entity = 0; entity < ids.end(); entity++) {
            if (ids.slot(entity) > 0 && simulation.isAlive(entity)) {
                living.add(entity);
            }
        }
        return living.toIntArray();
    }

    int[] having(Class<? extends Component> type) {
        return Arrays.stream(living()).filter(world.getMapper(type)::has).toArray();
    }

    /** All logical state, read through the API and written by hand, so that it owes nothing to the digest. */
    String dump() {
        StringBuilder text = new StringBuilder("tick " + simulation.tick() + ", score " + score);
        for (int entity : living()) {
            if (simulation.stableId(entity) > 0) {
                text.append("\n#" + simulation.stableId(entity) + " id " + entity + describe(entity));
            }
        }
        for (int room : rooms.all()) {
            Arrays.stream(walkers.doors(room)).forEach(door -> text.append("\n").append(walkers.rule(door)));
        }
        return text.toString();
    }

    /** The same for the farm, the bones and what is in one room, which is all that a held rewind has to get right. */
    String dumpRoom(String room) {
        StringBuilder text = new StringBuilder("tick " + simulation.tick() + ", score " + score + describe(farm()));
        Entities entities = world.getSystem(Kernel.class).entities(); // asking the simulation would rewind every room
        Aspect isBone = Aspect.all(Bone.class).build(world); // and so would asking a mapper
        text.append(", bones "
                + IntStream.range(0, entities.allocator().end())
                        .filter(entity -> entities.isAlive(entity) && isBone.isInterested(world.getEntity(entity)))
                        .count());
        IntBag inside = rooms.entities(rooms.find(room), new IntBag());
        for (int i = 0; i < inside.size(); i++) {
            text.append("\n#" + simulation.stableId(inside.get(i)) + " id " + inside.get(i) + describe(inside.get(i)));
        }
        return text.toString();
    }

    /** The health of the critters of every room, by id, as a mapper alone tells it. */
    List<Integer> healthByMapper() {
        int end = world.getSystem(Kernel.class).entities().allocator().end();
        return IntStream.range(0, end)
                .filter(critters::has)
                .mapToObj(entity -> critters.get(entity).health)
                .toList();
    }

    private String describe(int entity) {
        String text = "";
        text += purses.has(entity) ? " gold " + purse().gold + " warmth " + weathers.get(entity).warmth : "";
        text += critters.has(entity) ? " health " + critters.get(entity).health + critters.get(entity).meals : "";
        text += fevers.has(entity) ? " fever " + fevers.get(entity).left : "";
        text += bones.has(entity) ? " bone " + bones.get(entity).size : "";
        text += hunger.due(entity) != Alarm.NEVER ? " hungry at " + hunger.due(entity) : "";
        text += rooms.roomOf(entity) >= 0 ? " in " + rooms.name(rooms.roomOf(entity)) : "";
        if (flights.isFlying(entity)) {
            text += " flying " + flights.body(entity, new Body());
        } else if (walkers.hasPlace(entity)) {
            Vector2d at = walkers.position(entity, new Vector2d());
            text += " at " + at.x + ", " + at.y
                    + (walkers.isWalking(entity) ? " walking until " + walkers.arrivalTick(entity) : "");
            text += " keys " + Arrays.toString(walkers.keys(entity));
        }
        return text;
    }

    static final class Sickness extends IteratingSystem {
        Meadow game;

        Sickness() {
            super(Aspect.all(Fever.class));
        }

        @Override
        protected void process(int entity) {
            if (--game.fevers.get(entity).left == 0) {
                game.fevers.remove(entity);
                game.hurt(entity, 3);
            }
        }
    }

    /** Has a callback with a logical effect, which a restore calls too. */
    static final class Life extends IteratingSystem {
        Meadow game;

        Life() {
            super(Aspect.all(Critter.class));
        }

        @Override
        protected void initialize() {
            game.simulation.sleeps(this);
        }

        @Override
        protected void inserted(int entity) {
            game.spring(Trap.Site.INSERTED);
        }

        @Override
        protected void removed(int entity) {
            game.spring(Trap.Site.REMOVED);
            game.bones.create(world.create()).size = (int) game.simulation.stableId(entity);
            game.score++;
        }

        @Override
        protected void process(int entity) {}
    }

    static final class Sparks extends IteratingSystem {
        Simulation simulation;
        ComponentMapper<Spark> sparks;

        Sparks() {
            super(Aspect.all(Spark.class));
        }

        @Override
        protected void initialize() {
            simulation.sleeps(this);
        }

        @Override
        protected void process(int entity) {
            if (++sparks.get(entity).age == 12) {
                world.delete(entity);
            }
        }
    }

    /** Writes to an outside entity by its id, and makes a spark now and then. */
    static final class Camera extends BaseSystem {
        Meadow game;

        @Derived
        int camera;

        @Override
        protected void initialize() {
            game.simulation.sleeps(this);
            camera = game.simulation.createOutside();
            game.bones.create(camera);
        }

        @Override
        protected void processSystem() {
            game.bones.get(camera).size++;
            if (game.simulation.tick() % 5 == 0) {
                world.getMapper(Spark.class).create(game.simulation.createOutside());
            }
        }
    }

    static final class Drawing extends BaseSystem {
        Meadow game;

        @Override
        protected void initialize() {
            game.simulation.presents(this);
        }

        @Override
        protected void processSystem() {
            game.probe.frames++;
            game.spring(Trap.Site.PRESENTER);
        }
    }
}
