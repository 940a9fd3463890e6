package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One map.
 *
 * @param bounds where the room lies in the world; its objects count from the top left corner
 * @param gravity in px/s², downwards
 * @param collisions whether resources bounce off each other
 * @param objects kept in order of id, so that their order in a file has no effect
 */
public record RoomPlan(String name, Box bounds, double gravity, boolean collisions, List<ObjectPlan> objects) {
    public static final double DEFAULT_GRAVITY = 600;

    public RoomPlan {
        Numbers.requireWithin("the room's x", bounds.x(), Limits.COORDINATE);
        Numbers.requireWithin("the room's y", bounds.y(), Limits.COORDINATE);
        Numbers.require("the room's width in pixels", bounds.width(), 1, Limits.COORDINATE);
        Numbers.require("the room's height in pixels", bounds.height(), 1, Limits.COORDINATE);
        Numbers.requireWithin("gravity", gravity, Limits.MAGNITUDE);
        Numbers.require("the number of factory objects", objects.size(), 0, Limits.OBJECTS_PER_ROOM);
        objects =
                objects.stream().sorted(Comparator.comparingInt(ObjectPlan::id)).toList();
        int previous = 0;
        for (ObjectPlan object : objects) {
            Numbers.require("an object's id", object.id(), 1, Integer.MAX_VALUE);
            if (object.id() == previous) {
                throw new BadInputException("two objects have the id " + previous);
            }
            previous = object.id();
        }
    }

    /** With the default gravity and no collisions. */
    public RoomPlan(String name, Box bounds, List<ObjectPlan> objects) {
        this(name, bounds, DEFAULT_GRAVITY, false, objects);
    }

    public Optional<ObjectPlan> object(int id) {
        return objects.stream().filter(object -> object.id() == id).findFirst();
    }

    public RoomPlan with(List<ObjectPlan> objects) {
        return new RoomPlan(name, bounds, gravity, collisions, objects);
    }
}
