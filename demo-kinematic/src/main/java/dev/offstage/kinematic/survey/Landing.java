package dev.offstage.kinematic.survey;

import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Point;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where one shot ends.
 *
 * @param recipient the machine that takes it, if it is delivered
 * @param room where it ends
 * @param ticks after the launch
 * @param doorsOpen whether it only goes this way while doors are open
 * @param path in world coordinates, with a break at each portal and edge
 */
public record Landing(
        ObjectId machine,
        String resource,
        double angle,
        Fate fate,
        @Nullable ObjectId recipient,
        String room,
        int ticks,
        boolean doorsOpen,
        List<List<Point>> path) {
    public enum Fate {
        DELIVERED,
        SPLATTED,
        LEAVES_THE_WORLD,
        NEVER_LANDS
    }

    boolean endsLike(Landing other) {
        return fate == other.fate && Objects.equals(recipient, other.recipient) && room.equals(other.room);
    }
}
