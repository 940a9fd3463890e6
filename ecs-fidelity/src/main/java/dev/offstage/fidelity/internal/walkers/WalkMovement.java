package dev.offstage.fidelity.internal.walkers;

import dev.offstage.core.internal.tick.DueList;
import dev.offstage.fidelity.internal.paths.Route;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.WalkEvent;
import java.util.Objects;
import java.util.function.ObjIntConsumer;

/** The walkers' part of the movement phase: takes those who have got to a door through it, and stands the others at their goals. */
public final class WalkMovement {
    private final Walks walks;
    private final WalkEvents events;
    private final RoomGraph graph;
    private final ObjIntConsumer<RoomNode> enter;

    /** {@code enter} makes a walker a resident of another room. */
    public WalkMovement(Walks walks, WalkEvents events, RoomGraph graph, ObjIntConsumer<RoomNode> enter) {
        this.walks = walks;
        this.events = events;
        this.graph = graph;
        this.enter = enter;
    }

    public void move(long now) {
        DueList due = walks.wheel().take(now);
        for (int i = 0; i < due.size(); i++) {
            Walk walk = walks.find(due.entity(i));
            if (walk != null
                    && walk.walking
                    && walk.effortAt((double) now) >= walk.route().end(walk.leg)) {
                endLeg(due.entity(i), walk, now);
            }
        }
    }

    private void endLeg(int entity, Walk walk, long now) {
        Route route = walk.route();
        int before = walk.leg;
        walk.leg = walk.legAt((double) now);
        if (walk.effortAt((double) now) >= route.end(route.lastLeg())) {
            walk.walking = false;
            events.add(entity, walk, WalkEvent.ARRIVED);
        }
        walks.changed(entity, walk);
        if (walk.leg != before) {
            if (events.isHeard(WalkEvent.ENTERED)) {
                events.add(entity, walk, WalkEvent.ENTERED);
            }
            enter.accept(Objects.requireNonNull(graph.findByStableId(route.room(walk.leg))), entity);
        }
    }
}
