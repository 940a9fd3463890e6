package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.fidelity.Flights;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.EventLog;

/**
 * What happened on each tick that history keeps, at every level of fidelity, so that a room's past has its sparks and
 * sounds even if it was abstract at the time. An event's channel is its room, and its value the kind of resource.
 */
public final class Logbook {
    /** Places are kept to the pixel. */
    private static final float GRID = 1;

    private final EventLog<Happening> happenings;
    private final EventLog<Happening> traffic;
    private boolean logging = true;

    Logbook(World world, Timeline timeline) {
        happenings = EventLog.of(timeline, Happening.class, GRID);
        traffic = EventLog.of(timeline, Happening.class, GRID);
        world.getSystem(ResourceSystem.class).listen((what, kind, room, machine, x, y) -> {
            if (!logging) {
                return;
            }
            switch (what) {
                case LAUNCHED -> happenings.log(what, room, machine, kind, 0, 0);
                case DELIVERED, SPLATTED, TELEPORTED -> happenings.log(what, room, -1, kind, x, y);
                default -> {}
            }
        });
        world.getSystem(Flights.class).onArrival(arrival -> {
            if (logging && arrival.fromRoom() != arrival.room()) {
                traffic.log(Happening.CROSSED, arrival.room(), arrival.fromRoom(), (int) arrival.cargo(), 0, 0);
            }
        });
    }

    /** Turned off for ticks that get no record of their own, whose events would all land on the next that does. */
    void setLogging(boolean logging) {
        this.logging = logging;
    }

    /** Launches, whose subject is the machine; and deliveries, splats and exits from portals, which have a place. */
    public EventLog<Happening> happenings() {
        return happenings;
    }

    /** Each resource that came into a room, over an edge or through a portal. The subject is the room that it left. */
    public EventLog<Happening> traffic() {
        return traffic;
    }
}
