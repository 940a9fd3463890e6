package dev.offstage.fidelity;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import dev.offstage.fidelity.internal.wiring.Options;
import dev.offstage.fidelity.motion.Body;

/** Refuses what a flight cannot be launched with. A check that is passed returns what it was given. */
record LaunchChecks(RoomGraph graph, FlightStore store, Options options, LayoutUsers users) {
    boolean isFull() {
        return store.count() >= options.maxFlights();
    }

    OffstageException tooMany() {
        return new OffstageException("Cannot launch: the limit of " + options.maxFlights() + " flights are in the air."
                + " Give them a lifetime or somewhere to land, or raise Fidelity.builder().maxFlights(...).");
    }

    /** Returns the node of a room that has a layout for the motion with this index. */
    RoomNode flyable(int room, int index) {
        RoomNode node = graph.require(room);
        if (index == 0 && !options.hasMotion()) {
            throw new OffstageException(
                    "Nothing can fly without a motion. Give one to Fidelity.builder().motion(...).");
        }
        if (node.layout(index) == null) {
            throw new OffstageException("Room " + node.name + " has no layout for this motion. Give it a "
                    + users.types().get(index).getName() + " with Rooms.setLayout.");
        }
        return node;
    }

    static int lifetime(int lifetime) {
        if (lifetime < 1) {
            throw new OffstageException("A lifetime must be 1 tick or more, not " + lifetime + ".");
        }
        return lifetime;
    }

    static Body body(Body body) {
        if (!Double.isFinite(body.x + body.y + body.vx + body.vy + body.radius) || body.radius < 0) {
            throw new OffstageException("A body needs finite numbers and a radius of 0 or more, but is " + body + ".");
        }
        return body;
    }
}
