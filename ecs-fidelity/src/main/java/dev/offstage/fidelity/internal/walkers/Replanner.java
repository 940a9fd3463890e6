package dev.offstage.fidelity.internal.walkers;

import dev.offstage.fidelity.internal.paths.Goal;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.walking.WalkEvent;

/** After an edit, has each walker whose remaining way it touches look for a new one from where it stands. */
public final class Replanner {
    private final Walks walks;
    private final Planner planner;
    private final Roster roster;

    public Replanner(Walks walks, Planner planner, Roster roster) {
        this.walks = walks;
        this.planner = planner;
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

    /** Those who were to pass the door look for a new way if it no longer admits them, or takes another time. */
    public void ruleChanged(Doorway doorway, boolean timeChanged) {
        if (timeChanged) {
            doorShut(doorway);
            return;
        }
        for (int entity : walks.index().through(doorway.from.stableId())) {
            replanIfLockedOut(entity);
        }
    }

    /** Has an entity look for a new way if it is walking, and some door on its way does not admit it. */
    public void replanIfLockedOut(int entity) {
        Walk walk = walks.find(entity);
        if (walk != null && walk.walking && !planner.isAdmittedAllTheWay(entity, walk)) {
            replan(entity, walk, WalkEvent.DOOR_SHUT);
        }
    }

    /** {@code edited} is the stable id of the room, or of one of its doors. */
    private void replan(RoomNode node, long edited, WalkEvent cause) {
        for (int entity : walks.index().through(node.stableId())) {
            Walk walk = walks.find(entity);
            if (walk != null && walk.walking && walk.route().passes(edited, walk.leg)) {
                replan(entity, walk, cause);
            }
        }
    }

    private void replan(int entity, Walk walk, WalkEvent cause) {
        RoomNode from = roster.roomOf(entity);
        if (from != null) {
            Goal goal = planner.goalOf(entity, walk);
            walks.replan(
                    entity,
                    walk,
                    goal,
                    goal == null ? null : planner.route(entity, walk, from, goal, walk.speed),
                    cause);
        }
    }
}
