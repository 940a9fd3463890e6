package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.kinematic.component.Altered;
import dev.offstage.kinematic.component.Door;
import dev.offstage.kinematic.component.Fixture;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Overrides;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds, adds, changes and takes away the objects of rooms, and tells fidelity what each room is like. */
final class Fixtures {
    private static final Comparator<Integer> MAP_THEN_BUILT =
            Comparator.<Integer, Boolean>comparing(id -> id < 0).thenComparingInt(Math::abs);

    final Store<Site> sites;
    final Store<Fixture> fixtures;
    final Store<Altered> altered;
    private final Store<Machine> machines;
    private final Store<Door> doors;
    private final World world;
    private final Simulation simulation;
    private final Rooms rooms;
    private final MachineSystem machineSystem;
    private final DoorSystem doorSystem;

    Fixtures(World world) {
        this.world = world;
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        machineSystem = world.getSystem(MachineSystem.class);
        doorSystem = world.getSystem(DoorSystem.class);
        sites = new Store<>(world, Site.class);
        fixtures = new Store<>(world, Fixture.class);
        altered = new Store<>(world, Altered.class);
        machines = new Store<>(world, Machine.class);
        doors = new Store<>(world, Door.class);
    }

    /** The entities of a room's fixtures. */
    int[] in(int room) {
        List<Long> stableIds = sites.read(room).fixtures;
        int[] entities = new int[stableIds.size()];
        Arrays.setAll(entities, i -> simulation.entity(stableIds.get(i)));
        return entities;
    }

    /** The entity of an object, or -1. */
    int find(ObjectId object) {
        int room = rooms.find(object.room());
        if (room >= 0) {
            for (int entity : in(room)) {
                if (id(entity) == object.id()) {
                    return entity;
                }
            }
        }
        return -1;
    }

    /** Adds objects to a room, which then has to be {@link #rig rigged}. */
    void add(int room, List<ObjectPlan> objects) {
        List<Integer> all = IntStream.of(in(room)).boxed().collect(Collectors.toCollection(ArrayList::new));
        for (ObjectPlan object : objects) {
            int entity = world.create();
            fixtures.write(entity).drawn = object;
            if (object.part() instanceof Part.Machine machine) {
                machineSystem.configure(entity, room, machine, object.shape().centre(), true);
            } else if (object.part() instanceof Part.Door) {
                doors.write(entity).open = false;
            }
            rooms.join(entity, room);
            all.add(entity);
        }
        all.sort(Comparator.comparing(this::id, MAP_THEN_BUILT));
        list(room, all.stream().mapToInt(entity -> entity).toArray());
    }

    /** Changes a fixture within its class. If its shape or an obstacle's properties change, rig its room. */
    void change(int entity, ObjectPlan drawn, Overrides overrides) {
        Fixture fixture = fixtures.write(entity);
        Part before = fixture.plan().part();
        fixture.drawn = drawn;
        fixture.overrides = overrides;
        if (before instanceof Part.Machine old && fixture.plan().part() instanceof Part.Machine machine) {
            machineSystem.configure(
                    entity,
                    rooms.roomOf(entity),
                    machine,
                    drawn.shape().centre(),
                    !machine.recipe().equals(old.recipe()));
        }
        rooms.refresh(entity);
    }

    /** A fixture as its map has it, or as it now is if the player built it. */
    ObjectPlan onMap(int entity) {
        return altered.has(entity) ? altered.read(entity).onMap : fixtures.read(entity).drawn;
    }

    /** Whether the player built a fixture, or it is not as its map has it. */
    boolean isEdited(int entity) {
        return id(entity) < 0 || !fixtures.read(entity).plan().equals(onMap(entity));
    }

    /** Moves all of a room's fixtures into an empty room, with their stock and work. That has to be {@link #rig rigged}. */
    void moveAll(int from, int to) {
        int[] entities = in(from);
        for (int entity : entities) {
            rooms.join(entity, to);
            Fixture fixture = fixtures.read(entity);
            change(entity, fixture.drawn, fixture.overrides); // A machine's launcher names its room.
        }
        list(from, new int[0]);
        list(to, entities);
    }

    /** Deletes a fixture and loses its stock. Its room then has to be {@link #rig rigged}. */
    void delete(int entity) {
        int room = rooms.roomOf(entity);
        if (machines.has(entity)) {
            machineSystem.discardStock(entity);
        }
        list(room, IntStream.of(in(room)).filter(other -> other != entity).toArray());
        world.delete(entity);
    }

    /** Works out a room's layout from its fixtures, and says what each of its sensors stands for. */
    void rig(int room) {
        IntArrayList sensors = layOut(room);
        Site site = sites.write(room);
        for (int slot = 0; slot < sensors.size(); slot++) {
            bind(room, slot, sensors.getInt(slot));
        }
        for (int slot = sensors.size(); slot < site.slots; slot++) {
            rooms.unbind(room, slot);
        }
        site.slots = sensors.size();
    }

    /** As {@link #rig}, after one part has come or gone. An obstacle leaves the sensors as they were. */
    void rigAfter(int room, Part part) {
        if (part instanceof Part.Machine || part instanceof Part.Portal) {
            rig(room);
        } else {
            layOut(room);
        }
    }

    /** Returns the entity of each sensor slot. */
    private IntArrayList layOut(int room) {
        Site site = sites.write(room);
        Box bounds = site.drawn.bounds();
        Layout.Builder layout = Layout.builder(bounds.width(), bounds.height()).gravity(0, site.drawn.gravity());
        IntArrayList sensors = new IntArrayList();
        for (int entity : in(room)) {
            ObjectPlan object = fixtures.read(entity).drawn;
            Part part = object.part();
            if (part instanceof Part.Wall) {
                Figures.obstacles(object.shape()).forEach(layout::wall);
            } else if (part instanceof Part.Mirror mirror) {
                Figures.obstacles(object.shape()).forEach(figure -> layout.mirror(figure, mirror.restitution()));
            } else if (part instanceof Part.Fan fan) {
                Point force = Point.polar(fan.angle(), fan.force());
                Figures.regions(object.shape())
                        .forEach(figure -> layout.field(figure, force.x(), force.y(), fan.period(), fan.on()));
            } else if (part instanceof Part.Machine
                    || (part instanceof Part.Portal portal && find(portal.target()) >= 0)) {
                Figures.regions(object.shape()).forEach(figure -> layout.sensor(sensors.size(), figure));
                sensors.add(entity);
            }
        }
        site.withoutDoors = layout.build();
        doorSystem.hang(room);
        return sensors;
    }

    /** Says which portals lead to a fixture and which doors it opens. */
    void setReferrers(int entity, List<Long> referrers) {
        if (!fixtures.read(entity).referrers.equals(referrers)) {
            fixtures.write(entity).referrers = List.copyOf(referrers);
            if (machines.has(entity)) {
                machines.write(entity).opensDoors = referrers.stream().anyMatch(id -> doors.has(simulation.entity(id)));
            }
        }
    }

    boolean isWorking(int entity) {
        return entity >= 0 && machines.has(entity) && machines.read(entity).state == Machine.State.WORKING;
    }

    int id(int entity) {
        return fixtures.read(entity).drawn.id();
    }

    ObjectId idOf(int entity) {
        return new ObjectId(rooms.name(rooms.roomOf(entity)), id(entity));
    }

    private void bind(int room, int slot, int entity) {
        if (fixtures.read(entity).drawn.part() instanceof Part.Portal portal) {
            int target = find(portal.target());
            Point exit = fixtures.read(target).drawn.shape().centre();
            rooms.portal(room, slot, rooms.roomOf(target), exit.x(), exit.y(), portal.turn());
        } else {
            rooms.bind(room, slot, entity);
        }
    }

    private void list(int room, int[] entities) {
        Site site = sites.write(room);
        site.fixtures = List.copyOf(
                IntStream.of(entities).mapToObj(simulation::stableId).toList());
        site.doors = List.copyOf(IntStream.of(entities)
                .filter(doors::has)
                .mapToObj(simulation::stableId)
                .toList());
    }
}
