package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Where each map of a world lies and how large its room is, which may depend on its neighbours. */
final class Placement {
    private record Ragged(int index, MapSize size, Point origin) {}

    private final List<Box> boxes = new ArrayList<>();
    private final List<Ragged> ragged = new ArrayList<>();

    /** Adds the next map, with what the world file says of it. */
    Box add(MapFile map, Box given) {
        Box box = given;
        // A world's record of a map's size goes stale when the map is resized, so it counts only for infinite ones.
        if (!map.header().flag("infinite") || given.width() <= 1 || given.height() <= 1) {
            MapSize size = MapSize.of(map.header());
            if (!size.shown().equals(size.core())) {
                ragged.add(new Ragged(boxes.size(), size, new Point(given.x(), given.y())));
            }
            box = size.shown().moved(given.x(), given.y());
        }
        boxes.add(box);
        return box;
    }

    Box of(int index) {
        return boxes.get(index);
    }

    /** A map that is not orthogonal is as large as Tiled draws it, unless it reaches into another. */
    void trimRaggedEdges() {
        List<Box> shown = List.copyOf(boxes);
        for (Ragged map : ragged) {
            boolean interlocks = overlapsOther(shown, map.index(), shown.get(map.index()));
            Box size = interlocks ? map.size().core() : map.size().shown();
            boxes.set(map.index(), size.moved(map.origin().x(), map.origin().y()));
        }
    }

    /** An infinite map grows to hold its objects, unless it would run into another room. */
    Box grow(int index, List<ObjectPlan> objects) {
        Box declared = boxes.get(index);
        Box grown = objects.stream()
                .map(object -> object.shape().bounds().moved(declared.x(), declared.y()))
                .reduce(declared, Box::union);
        if (!overlapsOther(boxes, index, grown)) {
            boxes.set(index, grown);
        }
        return boxes.get(index);
    }

    private static boolean overlapsOther(List<Box> all, int index, Box box) {
        return IntStream.range(0, all.size())
                .anyMatch(other -> other != index && all.get(other).overlaps(box));
    }
}
