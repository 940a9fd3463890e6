package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.BadInputException;

/** One object of a room. The name may be empty, and need not be unique. */
public record ObjectPlan(int id, String name, Shape shape, Part part) {
    public ObjectPlan {
        if (part.isRegion() && !shape.hasArea()) {
            throw new BadInputException(
                    "a " + part.className() + " needs a width and a height; draw it as a rectangle");
        }
    }

    public ObjectPlan(int id, Shape shape, Part part) {
        this(id, "", shape, part);
    }

    public ObjectPlan with(Shape shape) {
        return new ObjectPlan(id, name, shape, part);
    }

    public ObjectPlan with(Part part) {
        return new ObjectPlan(id, name, shape, part);
    }
}
