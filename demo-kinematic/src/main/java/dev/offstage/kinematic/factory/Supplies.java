package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Prediction;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.factory.Standstill.Cause;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Works out where shots will go, and from that why a machine gets nothing to work on. It changes nothing. */
final class Supplies {
    /** A large factory has thousands of makers of one resource, and only the nearest are tried. */
    private static final int MOST_MAKERS = 24;

    private final Rooms rooms;
    private final Flights flights;
    private final Fixtures fixtures;
    private final Store<Machine> machines;

    Supplies(World world, Fixtures fixtures) {
        this.fixtures = fixtures;
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        machines = new Store<>(world, Machine.class);
    }

    Prediction predict(int machine, double angle, double speed, String resource) {
        Point from = plan(machine).shape().centre();
        Point velocity = Point.polar(angle, speed);
        Body body = new Body()
                .at(from.x(), from.y())
                .velocity(velocity.x(), velocity.y())
                .radius(Resource.RADIUS);
        return predict(rooms.roomOf(machine), body, resource);
    }

    Prediction predict(int room, Body body, String resource) {
        return flights.predict(
                room,
                body,
                Resource.LIFETIME_TICKS,
                recipient -> plan(recipient).part() instanceof Part.Machine taker
                        && taker.recipe().inputs().stream()
                                .anyMatch(term -> term.resource().equals(resource)));
    }

    Optional<Standstill> standstill(int entity) {
        if (!(plan(entity).part() instanceof Part.Machine part)
                || machines.read(entity).state != Machine.State.WAITING) {
            return Optional.empty();
        }
        if (part.recipe().isNone()) {
            return Optional.of(new Standstill(Cause.NO_RECIPE, "It has no recipe."));
        }
        int[] stock = machines.read(entity).storage;
        return IntStream.range(0, stock.length)
                .filter(ingredient -> stock[ingredient]
                        < part.recipe().inputs().get(ingredient).count())
                .mapToObj(ingredient -> shortage(entity, part, ingredient))
                .min(Comparator.comparing(Standstill::cause));
    }

    private Standstill shortage(int entity, Part.Machine part, int ingredient) {
        Machine machine = machines.read(entity);
        Recipe.Term needed = part.recipe().inputs().get(ingredient);
        if (needed.count() > part.capacity()) {
            return new Standstill(
                    Cause.TOO_SMALL, "It needs " + needed + ", but its capacity is " + part.capacity() + ".");
        }
        String waits = "It waits for " + (needed.count() - machine.storage[ingredient]) + " " + needed.resource();
        List<Integer> makers =
                nearestMakers(rooms.roomOf(entity), machine.input.needs().kind(ingredient));
        if (makers.isEmpty()) {
            return new Standstill(Cause.NOT_MADE, waits + ", which nothing makes.");
        }
        for (int maker : makers) {
            if (reaches(maker, entity, needed.resource())) {
                return new Standstill(Cause.WAITING, waits + " from " + name(maker) + ".");
            }
        }
        return new Standstill(
                Cause.NOT_REACHED, waits + ". A shot from " + name(makers.get(0)) + " would not reach it now.");
    }

    private List<Integer> nearestMakers(int room, int kind) {
        return IntStream.concat(
                        IntStream.concat(IntStream.of(room), IntStream.of(rooms.neighbours(room))),
                        IntStream.of(rooms.all()))
                .distinct()
                .flatMap(near -> IntStream.of(fixtures.in(near)))
                .filter(entity -> machines.has(entity)
                        && machines.read(entity).output.batch().indexOf(kind) >= 0)
                .limit(MOST_MAKERS)
                .boxed()
                .toList();
    }

    private boolean reaches(int maker, int machine, String resource) {
        Part.Machine part = (Part.Machine) plan(maker).part();
        return DoubleStream.of(0, -0.5, 0.5, -1, 1)
                .map(share -> part.angle() + share * part.spread())
                .distinct()
                .anyMatch(angle -> predict(maker, angle, part.speed(), resource).recipient() == machine);
    }

    private String name(int entity) {
        String name = plan(entity).name();
        return name.isEmpty() ? fixtures.idOf(entity).toString() : rooms.name(rooms.roomOf(entity)) + ":" + name;
    }

    private ObjectPlan plan(int entity) {
        return fixtures.fixtures.read(entity).plan();
    }
}
