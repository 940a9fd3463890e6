package dev.offstage.fidelity.internal.meetings;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import org.joml.Vector2d;

/** What it means to be within a radius: in a straight line within a room, or through one open door. Walls do not count. */
final class Distances {
    private final Doorways doorways;

    Distances(Doorways doorways) {
        this.doorways = doorways;
    }

    /** The one test of meetings, at every level. It gives the same for either order of the two places. */
    boolean within(RoomNode room, Vector2d place, RoomNode otherRoom, Vector2d other, double radius) {
        return room == otherRoom
                ? squared(place, other.x, other.y) <= radius * radius
                : between(room, place, otherRoom, other) <= radius;
    }

    /** Infinite for two rooms with no open door between them. */
    private double between(RoomNode room, Vector2d place, RoomNode otherRoom, Vector2d other) {
        if (doorways.of(room).length > doorways.of(otherRoom).length) {
            return between(otherRoom, other, room, place);
        }
        double least = Double.POSITIVE_INFINITY;
        for (Doorway doorway : doorways.of(room)) {
            if (doorway.to == otherRoom && doorway.isOpen()) {
                double through = to(place, doorway.x, doorway.y) + to(other, doorway.toX, doorway.toY);
                least = through < least ? through : least;
            }
        }
        return least;
    }

    /** The ways out of a room, of which {@link #leadsAway} says which count. */
    Doorway[] doorways(RoomNode room) {
        return doorways.of(room);
    }

    static boolean leadsAway(Doorway doorway) {
        return doorway.isOpen() && doorway.to != doorway.from;
    }

    static double to(Vector2d place, double x, double y) {
        return Math.sqrt(squared(place, x, y));
    }

    private static double squared(Vector2d place, double x, double y) {
        return (place.x - x) * (place.x - x) + (place.y - y) * (place.y - y);
    }
}
