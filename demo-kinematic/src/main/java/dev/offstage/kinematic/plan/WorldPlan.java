package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A whole factory. Rooms have distinct names. The first has the focus at the start, and the earlier wins where two overlap. */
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
    }

    public static WorldPlan of(RoomPlan... rooms) {
        return new WorldPlan(List.of(rooms));
    }
}
