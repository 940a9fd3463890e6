package dev.offstage.kinematic.factory;

import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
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
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.script.Command;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries out the player's edits. Each is checked before anything changes, so a refusal leaves the world as it was. */
final class Editor {

    private final Simulation simulation;
    private final Rooms rooms;
    private final Flights flights;
    private final DoorSystem doors;
    private final Fixtures fixtures;

    Editor(World world, Fixtures fixtures) {

        this.fixtures = fixtures;
        simulation = world.getSystem(Simulation.class);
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
            Shape shape = Shape.line(
                    line.from().x(), line.from().y(), line.to().x(), line.to().y());
            build(room(line.room()), shape, line.mirror() ? new Part.Mirror(1) : new Part.Wall());
        } else if (edit instanceof Command.PlaceMachine machine) {
            Box box = Box.around(List.of(machine.from(), machine.to()));
            build(
                    room(machine.room()),
                    Shape.rectangle(box.x(), box.y(), box.width(), box.height()),
                    Part.Machine.of(machine.recipe()));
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
        Map<Integer, String> names = new HashMap<>();
        for (int entity : fixtures.in(room(name.room()))) {
            names.put(fixtures.id(entity), fixtures.fixtures.read(entity).drawn.name());
        }
        return fixtures.find(new ObjectId(name.room(), name.pick(names)));
    }

    private void override(ObjectName name, UnaryOperator<Overrides> change) {
        int entity = entity(name);
        Fixture fixture = fixtures.fixtures.read(entity);
        if (!(fixture.drawn.part() instanceof Part.Machine)) {
            throw new BadInputException(name + " is a " + fixture.drawn.part().className() + ", not a machine");
        }
        fixtures.change(entity, fixture.drawn, change.apply(fixture.overrides));
    }

    private void build(int room, Shape shape, Part part) {
        Site site = fixtures.sites.read(room);
        Numbers.require("the number of objects in a room", site.fixtures.size() + 1, 0, Limits.OBJECTS_PER_ROOM);
        fixtures.add(room, List.of(new ObjectPlan(--fixtures.sites.write(room).lastBuilt, shape, part)));
        fixtures.rigAfter(room, part);
    }

    private void remove(int entity) {
        int room = rooms.roomOf(entity);
        int id = fixtures.id(entity);
        List<Long> referrers = fixtures.fixtures.read(entity).referrers;
        if (id > 0) {
            Site site = fixtures.sites.write(room);
            site.removed = List.copyOf(
                    Stream.concat(site.removed.stream(), Stream.of(id)).sorted().toList());
        }
        Part part = fixtures.fixtures.read(entity).drawn.part();
        fixtures.delete(entity);
        fixtures.rigAfter(room, part);
        for (long stableId : referrers) {
            int referrer = simulation.entity(stableId);
            if (referrer >= 0) {
                doors.set(referrer, false);
                fixtures.rig(rooms.roomOf(referrer));
            }
        }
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
