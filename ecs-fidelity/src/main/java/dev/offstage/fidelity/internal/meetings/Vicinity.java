package dev.offstage.fidelity.internal.meetings;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** Finds what is near a point, by the test of meetings. It asks each entity where it is, and keeps nothing. */
public final class Vicinity {
    private final Roster roster;
    private final Tracks tracks;
    private final Distances distances;
    private final IntBag inRoom = new IntBag();
    private final List<RoomNode> rooms = new ArrayList<>();
    private final Vector2d centre = new Vector2d();
    private final Vector2d place = new Vector2d();

    public Vicinity(Roster roster, Tracks tracks, Distances distances) {
        this.roster = roster;
        this.tracks = tracks;
        this.distances = distances;
    }

    /** Fills {@code out} in stable-id order. */
    public IntBag near(RoomNode room, Vector2dc point, double radius, IntBag out) {
        centre.set(point.x(), point.y());
        rooms.clear();
        rooms.add(room);
        for (Doorway doorway : distances.doorways(room)) {
            if (doorway.isOpen()
                    && Distances.to(centre, doorway.x, doorway.y) <= radius
                    && !rooms.contains(doorway.to)) {
                rooms.add(doorway.to);
            }
        }
        out.setSize(0);
        for (int i = 0; i < rooms.size(); i++) {
            RoomNode there = rooms.get(i);
            roster.list(there, true, inRoom);
            for (int j = 0; j < inRoom.size(); j++) {
                if (tracks.placeOf(inRoom.get(j), there, place)
                        && distances.within(room, centre, there, place, radius, false)) {
                    out.add(inRoom.get(j));
                }
            }
        }
        roster.sort(out);
        return out;
    }
}
