package dev.offstage.fidelity.internal.meetings;

import dev.offstage.fidelity.internal.flights.Starts;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.paths.Route;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.walkers.Walk;
import dev.offstage.fidelity.motion.Body;
import java.util.Objects;
import org.joml.Vector2d;

/** Works out each entity's {@link Stride}, at most once a tick, and with the same numbers at every level. */
public final class Strides {
    private final RoomGraph graph;
    private final Tracks tracks;
    private final Stepper stepper;
    private final Starts starts;
    private final Leg leg = new Leg();
    private final Vector2d from = new Vector2d();
    private final Vector2d to = new Vector2d();

    public Strides(RoomGraph graph, Tracks tracks, Stepper stepper, Starts starts) {
        this.graph = graph;
        this.tracks = tracks;
        this.stepper = stepper;
        this.starts = starts;
    }

    /** Call after the movement of the tick {@code now}, for one that has a place. */
    Stride of(Presence presence, long now) {
        Stride stride = presence.stride != null ? presence.stride : new Stride();
        presence.stride = stride;
        if (stride.tick != now) {
            tracks.locate(presence, now);
            Walk walk = presence.walkOn(now);
            Presence.Anchor anchor = presence.anchor;
            if (walk != null) {
                addWalk(stride, presence, walk, now);
            } else if (presence.isFlight
                    && anchor != null
                    && anchor.tick == now
                    && presence.startRoom != null
                    && presence.changedAt == now) {
                addLastStep(stride, presence, presence.startRoom, now);
            } else if (presence.flying && anchor != null) {
                addStep(stride, presence.room(), placeBefore(presence, anchor, now), presence.place, now);
            } else {
                addStep(stride, presence.room(), presence.place, presence.place, now);
            }
        }
        return stride;
    }

    private void addWalk(Stride stride, Presence presence, Walk walk, long now) {
        Route route = walk.route();
        double behind = walk.effortAt((double) (now - 1));
        double reached = walk.effortAt((double) now);
        stride.begin(now, walk.speed());
        double time = 0;
        for (int on = presence.legBefore(now); on <= walk.leg(); on++) {
            RoomNode room = Objects.requireNonNull(graph.findByStableId(route.room(on)));
            int corner = route.place(on, on == 0 ? behind : Math.max(behind, route.end(on - 1)), from);
            while (corner != route.last(on) && route.effort(corner) < reached) {
                corner = Route.next(corner);
                double effort = Math.min(reached, route.effort(corner));
                double then = (effort - behind) / (reached - behind);
                route.place(on, effort, to);
                stride.add(room, time, then, from.x, from.y, to.x, to.y);
                time = then > time ? then : time;
                from.set(to.x, to.y);
            }
        }
        stride.add(presence.room(), time, 1, presence.place.x, presence.place.y, presence.place.x, presence.place.y);
    }

    /** For a flight whose leg has ended in this tick. A portal or an edge may have taken it elsewhere since its last step. */
    private void addLastStep(Stride stride, Presence presence, RoomNode room, long now) {
        Presence.Anchor old = Objects.requireNonNull(presence.startAnchor);
        stepTo(old, room, now - 1).position(from);
        stepOn(old, room, now).position(to);
        boolean carried = (leg.ending >= 0 || leg.ending == Leg.EXITED) && !starts.hasStoppedShort(presence.entity);
        Vector2d place = presence.place;
        addStep(stride, room, from, carried ? to : place, now);
        if (leg.ending == Leg.EXITED && room != presence.room) {
            stride.add(presence.room(), 0, 1, place.x - (to.x - from.x), place.y - (to.y - from.y), place.x, place.y);
        }
    }

    private Vector2d placeBefore(Presence presence, Presence.Anchor anchor, long now) {
        if (presence.previousAt == now - 1) {
            return presence.previous;
        }
        return presence.room().isStepped() || anchor.tick == now - 1
                ? stepTo(anchor, presence.room(), now - 1).position(from)
                : tracks.traced(presence, now, now - 1, from);
    }

    private Body stepTo(Presence.Anchor anchor, RoomNode room, long tick) {
        leg.body.set(anchor.body);
        leg.restart();
        return stepOn(anchor, room, tick);
    }

    private Body stepOn(Presence.Anchor anchor, RoomNode room, long tick) {
        if (!anchor.resting) {
            stepper.run(anchor.motion, room.layout(anchor.motion), leg, anchor.tick, (int) (tick - anchor.tick));
        }
        return leg.body;
    }

    private static void addStep(Stride stride, RoomNode room, Vector2d start, Vector2d end, long now) {
        stride.begin(now, Distances.to(start, end.x, end.y));
        stride.add(room, 0, 1, start.x, start.y, end.x, end.y);
    }
}
