package dev.offstage.kinematic.window.play;

import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the resources of many rooms are, for the large map. Finding one in an abstract room means stepping it from the
 * start of its leg, so each frame asks about a bounded number, and lets the others fly on from where they were seen.
 */
public final class Swarm {
    private static final int MOST_ASKED_A_FRAME = 1500;

    /** Flying on ignores mirrors and fans, so an older sighting is not shown. */
    private static final double OLDEST_TICKS = 45;

    /** Receives a resource, and its place in its room. */
    @FunctionalInterface
    public interface Visitor {
        void visit(long stableId, int kind, double x, double y);
    }

    private record Seen(long stableId, int kind, Body body) {}

    private record Sighting(double moment, double gravity, List<Seen> resources) {}

    private final Session session;
    private final Game game;
    private final Simulation simulation;
    private final Atlas atlas;
    private final Map<Integer, Sighting> sightings = new HashMap<>();
    private final IntBag inRoom = new IntBag();
    private int revision;

    public Swarm(Session session, Atlas atlas) {
        this.session = session;
        this.atlas = atlas;
        game = session.game();
        simulation = game.world().getSystem(Simulation.class);
    }

    /** Looks again at some of these rooms, beginning with those that were seen longest ago. */
    public void refresh(List<Integer> rooms) {
        if (revision != session.revision()) {
            revision = session.revision();
            sightings.clear();
        }
        double now = moment();
        List<Integer> stalestFirst = new ArrayList<>(rooms);
        stalestFirst.removeIf(room -> session.isRewoundInPart() && room != session.room());
        stalestFirst.sort(Comparator.comparingDouble(room -> -age(room, now)));
        int asked = 0;
        for (int room : stalestFirst) {
            if (asked >= MOST_ASKED_A_FRAME || age(room, now) == 0) {
                break;
            }
            Sighting sighting = look(room, now);
            sightings.put(room, sighting);
            asked += sighting.resources.size();
        }
    }

    public void forEach(int room, Visitor visitor) {
        Sighting sighting = sightings.get(room);
        if (sighting == null || Math.abs(moment() - sighting.moment) > OLDEST_TICKS) {
            return;
        }
        double seconds = (moment() - sighting.moment) / 60;
        double fall = sighting.gravity * seconds * seconds / 2;
        for (Seen seen : sighting.resources) {
            Body body = seen.body;
            visitor.visit(seen.stableId, seen.kind, body.x + body.vx * seconds, body.y + body.vy * seconds + fall);
        }
    }

    /** The entity that has a stable id, or -1 if it has landed since it was seen. */
    public int entity(long stableId) {
        return simulation.entity(stableId);
    }

    /** Exactly where a resource or a fixture is in the world. */
    public Point place(int entity) {
        Box room = atlas.bounds(game.rooms().roomOf(entity));
        if (!game.flights().isFlying(entity)) {
            return game.planOf(entity).shape().centre().plus(room.x(), room.y());
        }
        Body body = body(entity);
        return new Point(room.x() + body.x, room.y() + body.y);
    }

    private Sighting look(int room, double now) {
        game.flights().in(room, inRoom);
        List<Seen> resources = new ArrayList<>(inRoom.size());
        for (int i = 0; i < inRoom.size(); i++) {
            int entity = inRoom.get(i);
            resources.add(
                    new Seen(simulation.stableId(entity), (int) game.flights().cargo(entity), body(entity)));
        }
        return new Sighting(now, atlas.gravity(room), resources);
    }

    private Body body(int resource) {
        return game.flights().body(resource, session.transport().playhead().alpha() - 1, new Body());
    }

    private double age(int room, double now) {
        Sighting sighting = sightings.get(room);
        return sighting == null ? Double.POSITIVE_INFINITY : Math.abs(now - sighting.moment);
    }

    private double moment() {
        return session.transport().playhead().position();
    }
}
