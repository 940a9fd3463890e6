package dev.offstage.kinematic.factory;

import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Fixture;
import dev.offstage.kinematic.component.Overrides;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Placing;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Settings;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.script.Command;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries out the player's edits. Each is checked before anything changes, so a refusal leaves the world as it was. */
final class Editor {
    private static final double MARKER_SIZE = 16;

    private final Rooms rooms;
    private final Flights flights;
    private final DoorSystem doors;
    private final Fixtures fixtures;
    private final Links links;

    Editor(World world, Fixtures fixtures) {
        this.fixtures = fixtures;
        links = new Links(world, fixtures);
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        doors = world.getSystem(DoorSystem.class);
    }

    void apply(Command.Edit edit) {
        if (edit instanceof Command.Aim aim) {
            override(aim.machine(), overrides -> overrides.withAim(aim.angle(), aim.speed()));
        } else if (edit instanceof Command.SetRecipe set) {
            override(set.machine(), overrides -> overrides.withRecipe(set.recipe()));
        } else if (edit instanceof Command.PlaceLine line) {
            build(
                    room(line.room()),
                    Placing.along(line.from(), line.to()),
                    line.mirror() ? new Part.Mirror(1) : new Part.Wall());
        } else if (edit instanceof Command.PlaceMachine machine) {
            build(
                    room(machine.room()),
                    Placing.between(machine.from(), machine.to()),
                    Part.Machine.of(machine.recipe()));
        } else if (edit instanceof Command.PlaceFan fan) {
            build(room(fan.room()), Placing.between(fan.from(), fan.to()), Part.Fan.usual());
        } else if (edit instanceof Command.PlacePortal portal) {
            buildPortal(portal);
        } else if (edit instanceof Command.PlaceDoor door) {
            Part part = new Part.Door(door.opener() == null ? null : fixtures.idOf(machine(door.opener())));
            build(room(door.room()), Placing.along(door.from(), door.to()), part);
        } else if (edit instanceof Command.Move move) {
            alter(entity(move.object()), drawn -> drawn.with(Placing.movedTo(drawn.shape(), move.centre())));
        } else if (edit instanceof Command.Turn turn) {
            alter(entity(turn.object()), drawn -> drawn.with(Placing.turned(drawn.shape(), turn.degrees())));
        } else if (edit instanceof Command.SetProperty set) {
            set(set.object(), set.property(), set.value());
        } else if (edit instanceof Command.Remove remove) {
            remove(entity(remove.object()));
        } else {
            flick((Command.Flick) edit);
        }
        doors.settle();
    }

    int room(String name) {
        int room = rooms.find(name);
        if (room < 0) {
            List<String> names = IntStream.of(rooms.all()).mapToObj(rooms::name).toList();
            throw new BadInputException("there is no room " + Words.quote(name) + Words.suggestion(name, names));
        }
        return room;
    }

    int entity(ObjectName name) {
        if (rooms.find(name.room()) < 0 && name.idOrName().contains(":")) { // The room's own name has a colon.
            ObjectName rest = ObjectName.parse(name.idOrName());
            return entity(new ObjectName(name.room() + ":" + rest.room(), rest.idOrName()));
        }
        Map<Integer, String> names = new HashMap<>();
        for (int entity : fixtures.in(room(name.room()))) {
            names.put(fixtures.id(entity), fixtures.fixtures.read(entity).drawn.name());
        }
        return fixtures.find(new ObjectId(name.room(), name.pick(names)));
    }

    private int machine(ObjectName name) {
        int entity = entity(name);
        Part part = fixtures.fixtures.read(entity).drawn.part();
        if (!(part instanceof Part.Machine)) {
            throw new BadInputException(name + " is a " + part.className() + ", not a machine");
        }
        return entity;
    }

    private void override(ObjectName name, UnaryOperator<Overrides> change) {
        int entity = machine(name);
        Fixture fixture = fixtures.fixtures.read(entity);
        fixtures.change(entity, fixture.drawn, change.apply(fixture.overrides));
    }

    private void set(ObjectName name, String property, String value) {
        int entity = entity(name);
        Function<String, ObjectId> objects = text -> {
            ObjectName other = ObjectName.parse(text, name.room());
            return fixtures.idOf(property.equals("opener") ? machine(other) : entity(other));
        };
        Part changed = Settings.with(fixtures.fixtures.read(entity).plan().part(), property, value, objects);
        if (changed instanceof Part.Machine machine && property.equals("recipe")) {
            override(name, overrides -> overrides.withRecipe(machine.recipe()));
        } else if (changed instanceof Part.Machine machine && (property.equals("angle") || property.equals("speed"))) {
            override(name, overrides -> overrides.withAim(machine.angle(), machine.speed()));
        } else {
            alter(entity, drawn -> drawn.with(Settings.with(drawn.part(), property, value, objects)));
        }
    }

    private void alter(int entity, UnaryOperator<ObjectPlan> change) {
        Fixture fixture = fixtures.fixtures.read(entity);
        ObjectPlan altered = change.apply(fixture.drawn);
        if (altered.id() > 0 && !fixtures.altered.has(entity)) {
            fixtures.altered.write(entity).onMap = fixture.drawn;
        }
        int former = links.otherEnd(entity);
        fixtures.change(entity, altered, fixture.overrides);
        links.tie(entity, former);
        fixtures.rigAfter(rooms.roomOf(entity), altered.part());
        links.follow(links.referrers(entity));
    }

    private void buildPortal(Command.PlacePortal portal) {
        int room = room(portal.room());
        int exitRoom = room(portal.exitRoom());
        Shape mouth = Placing.between(portal.from(), portal.to());
        requireSpace(room, room == exitRoom ? 2 : 1);
        ObjectId exit =
                build(exitRoom, Shape.square(portal.exit().x(), portal.exit().y(), MARKER_SIZE), new Part.Marker());
        build(room, mouth, new Part.Portal(exit, 0));
    }

    private ObjectId build(int room, Shape shape, Part part) {
        requireSpace(room, 1);
        ObjectId id = new ObjectId(rooms.name(room), --fixtures.sites.write(room).lastBuilt);
        fixtures.add(room, List.of(new ObjectPlan(id.id(), shape, part)));
        fixtures.rigAfter(room, part);
        links.tie(fixtures.find(id), -1);
        return id;
    }

    private void requireSpace(int room, int more) {
        int objects = fixtures.sites.read(room).fixtures.size() + more;
        Numbers.require("the number of objects in a room", objects, 0, Limits.OBJECTS_PER_ROOM);
    }

    private void remove(int entity) {
        int room = rooms.roomOf(entity);
        int id = fixtures.id(entity);
        int[] referrers = links.referrers(entity);
        if (id > 0) {
            Site site = fixtures.sites.write(room);
            site.removed = List.copyOf(
                    Stream.concat(site.removed.stream(), Stream.of(id)).sorted().toList());
        }
        Part part = fixtures.fixtures.read(entity).drawn.part();
        fixtures.delete(entity);
        fixtures.rigAfter(room, part);
        links.follow(referrers);
    }

    private void flick(Command.Flick flick) {
        Body body = new Body();
        int nearest = -1;
        double least = Double.POSITIVE_INFINITY;
        IntBag resources = flights.in(room(flick.room()), new IntBag());
        for (int i = 0; i < resources.size(); i++) {
            int resource = resources.get(i);
            flights.body(resource, body);
            double dx = body.x - flick.near().x();
            double dy = body.y - flick.near().y();
            if (dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                nearest = resource;
            }
        }
        if (nearest >= 0) {
            Point velocity = Point.polar(flick.angle(), flick.speed());
            flights.push(nearest, velocity.x(), velocity.y());
        }
    }
}
