package dev.offstage.fidelity.internal.meetings;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.PathFinder;
import org.joml.Vector2d;

/** Tests whether two places are within a radius: in a straight line within a room, or through one open door. Walls count only for sight. */
public final class Distances {
    private final Doorways doorways;
    private final PathFinder<Object> finder;
    private final int user;

    /** {@code user} is the walkers' index among a room's layouts. */
    @SuppressWarnings("unchecked") // Rooms admit only floors of the finder's own type.
    public Distances(Doorways doorways, PathFinder<?> finder, int user) {
        this.doorways = doorways;
        this.finder = (PathFinder<Object>) finder;
        this.user = user;
    }

    /** The one test of meetings, at every level. */
    boolean within(RoomNode room, Vector2d place, RoomNode otherRoom, Vector2d other, double radius, boolean inSight) {
        if (room == otherRoom) {
            return squared(place, other.x, other.y) <= radius * radius
                    && (!inSight || sees(room, place, other.x, other.y));
        }
        if (doorways.of(room).length > doorways.of(otherRoom).length) {
            return within(otherRoom, other, room, place, radius, inSight);
        }
        for (Doorway doorway : doorways.of(room)) {
            if (doorway.to == otherRoom
                    && doorway.isOpen()
                    && to(place, doorway.x, doorway.y) + to(other, doorway.toX, doorway.toY) <= radius
                    && (!inSight
                            || (sees(room, place, doorway.x, doorway.y)
                                    && sees(otherRoom, other, doorway.toX, doorway.toY)))) {
                return true;
            }
        }
        return false;
    }

    private boolean sees(RoomNode room, Vector2d place, double x, double y) {
        Object floor = room.layout(user);
        return floor == null || finder.isInSight(floor, new Vector2d(place.x, place.y), new Vector2d(x, y));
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
