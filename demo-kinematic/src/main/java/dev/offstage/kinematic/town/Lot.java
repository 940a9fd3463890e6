package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import java.util.ArrayList;
import java.util.List;

/** A room while it is being built. */
final class Lot {
    static final int WIDTH = 960;
    static final int HEIGHT = 544;
    private static final int FLOOR = 512;

    final String name;
    final Box bounds;
    final Trade trade;
    final Theme theme;
    private final List<ObjectPlan> objects = new ArrayList<>();

    Lot(String name, Box bounds, Trade trade, Theme theme) {
        this.name = name;
        this.bounds = bounds;
        this.trade = trade;
        this.theme = theme;
    }

    /** The y of the floor's surface. */
    double floor() {
        return bounds.y() + FLOOR;
    }

    boolean isWeightless() {
        return theme.gravity == 0;
    }

    ObjectId add(String label, Shape shape, Part part) {
        objects.add(new ObjectPlan(nextId(), label, shape, part));
        return new ObjectId(name, objects.size());
    }

    /** Says what an object is, once that is known. */
    void define(ObjectId object, String label, Part part) {
        int index = object.id() - 1;
        objects.set(index, new ObjectPlan(object.id(), label, objects.get(index).shape(), part));
    }

    int nextId() {
        return objects.size() + 1;
    }

    List<ObjectPlan> objects() {
        return List.copyOf(objects);
    }

    RoomPlan toRoom() {
        List<ObjectPlan> placed = objects.stream()
                .map(object -> new ObjectPlan(object.id(), object.name(), local(object.shape()), object.part()))
                .toList();
        return new RoomPlan(name, bounds, theme.gravity, false, placed);
    }

    /** In the room's own coordinates, with no more digits than Tiled shows. */
    private Shape local(Shape shape) {
        return new Shape(
                shape.kind(),
                Math.rint((shape.x() - bounds.x()) * 100) / 100,
                Math.rint((shape.y() - bounds.y()) * 100) / 100,
                shape.width(),
                shape.height(),
                shape.rotation(),
                shape.points());
    }
}
