package dev.offstage.fidelity.internal.walkers;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.walking.WalkEvent;

/** After an edit, has each walker whose remaining way it touches look for a new one from where it stands. */
public final class Replanner {
    private final Walks walks;
    private final RoomGraph graph;
    private final Roster roster;

    public Replanner(Walks walks, RoomGraph graph, Roster roster) {
        this.walks = walks;
        this.graph = graph;
        this.roster = roster;
    }

    public void floorChanged(RoomNode node) {
        replan(node, node.stableId(), WalkEvent.FLOOR_CHANGED);
    }

    public void doorShut(Doorway doorway) {
        replan(doorway.from, doorway.stableId(), WalkEvent.DOOR_SHUT);
    }

    public void roomRemoved(RoomNode node) {
        replan(node, node.stableId(), WalkEvent.ROOM_REMOVED);
    }

    /** {@code edited} is the stable id of the room, or of one of its doors. */
    private void replan(RoomNode node, long edited, WalkEvent cause) {
        for (int entity : walks.index().through(node.stableId())) {
            Walk walk = walks.find(entity);
            RoomNode from = roster.roomOf(entity);
            if (walk != null && from != null && walk.walking && walk.route().passes(edited, walk.leg)) {
                long goal = walk.route().room(walk.route().lastLeg());
                walks.replan(entity, walk, from, graph.findByStableId(goal), cause);
            }
        }
    }
}
