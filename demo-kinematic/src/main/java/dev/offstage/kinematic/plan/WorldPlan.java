package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A whole factory. Rooms have distinct names and do not overlap; the first has the focus at the start. */
public record WorldPlan(List<RoomPlan> rooms) {
    public WorldPlan {
        Numbers.require("the number of rooms", rooms.size(), 1, Limits.ROOMS);
        rooms = List.copyOf(rooms);
        Set<String> names = new HashSet<>();
        for (RoomPlan room : rooms) {
            if (!names.add(room.name())) {
                throw new BadInputException("two rooms are named " + Words.quote(room.name()));
            }
        }
        refuseOverlaps(rooms);
    }

    public static WorldPlan of(RoomPlan... rooms) {
        return new WorldPlan(List.of(rooms));
    }

    private static void refuseOverlaps(List<RoomPlan> rooms) {
        List<RoomPlan> leftToRight = new ArrayList<>(rooms);
        leftToRight.sort(Comparator.comparingDouble(room -> room.bounds().x()));
        for (int i = 0; i < leftToRight.size(); i++) {
            RoomPlan room = leftToRight.get(i);
            for (RoomPlan other : leftToRight.subList(i + 1, leftToRight.size())) {
                if (other.bounds().x() >= room.bounds().right()) {
                    break;
                }
                if (room.bounds().overlaps(other.bounds())) {
                    throw new BadInputException(
                            "rooms " + describe(room) + " and " + describe(other) + " overlap; move them apart");
                }
            }
        }
    }

    private static String describe(RoomPlan room) {
        Box box = room.bounds();
        return Words.quote(room.name()) + " (" + Numbers.format(box.width()) + " by " + Numbers.format(box.height())
                + " at " + Numbers.format(box.x()) + ", " + Numbers.format(box.y()) + ")";
    }
}
