package dev.offstage.kinematic.window.stage;

import com.artemis.ComponentMapper;
import com.artemis.utils.IntBag;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Door;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.view.Animation;
import dev.offstage.kinematic.view.Collider;
import dev.offstage.kinematic.view.Position;
import dev.offstage.kinematic.view.Render;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.play.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What is in the focused room at the playhead, read from the components that real rooms have. The picture depends on
 * the moment alone, not on how it was reached.
 */
final class Scene {
    /** How far from a resource, and from a fixture, the mouse still picks it. */
    private static final double RESOURCE_REACH = 14;

    private static final double FIXTURE_REACH = 7;

    private final Session session;
    private final Game game;
    private final Sparks sparks;
    private final ComponentMapper<Render> renders;
    private final ComponentMapper<Collider> colliders;
    private final ComponentMapper<Position> positions;
    private final ComponentMapper<Animation> animations;
    private final ComponentMapper<Machine> machineStates;
    private final ComponentMapper<Door> doors;

    Scene(Session session) {
        this.session = session;
        game = session.game();
        sparks = new Sparks(session);
        renders = game.world().getMapper(Render.class);
        colliders = game.world().getMapper(Collider.class);
        positions = game.world().getMapper(Position.class);
        animations = game.world().getMapper(Animation.class);
        machineStates = game.world().getMapper(Machine.class);
        doors = game.world().getMapper(Door.class);
    }

    void paint(Canvas canvas, Box floor) {
        int[] fixtures = fixtures();
        int[] resources = resources();
        List<Point> origins = new ArrayList<>();
        Map<Integer, MachinePainter> machines = new LinkedHashMap<>();
        FixturePainter scenery =
                new FixturePainter(canvas, floor, session.transport().playhead().position());
        for (int fixture : fixtures) {
            paintFixture(scenery, fixture, origins);
        }
        ResourcePainter painter = new ResourcePainter(canvas, game.flights(), session.room(), origins);
        for (int resource : resources) {
            painter.trail(body(resource), renders.get(resource).colour);
        }
        for (int resource : resources) {
            painter.body(body(resource), session.looks().of(renders.get(resource).label));
        }
        for (int fixture : fixtures) {
            Render render = renders.get(fixture);
            if (render.part instanceof Part.Machine part) {
                MachinePainter machine = new MachinePainter(
                        canvas, session.looks(), part, render, colliders.get(fixture), centre(fixture));
                machine.paint(animations.get(fixture), machineStates.get(fixture).storage, lag());
                machines.put(fixture, machine);
            }
        }
        sparks.paint(canvas, machines);
        machines.values().forEach(machine -> machine.label(floor.height()));
    }

    /** Draws a line around an entity, if it is in the room. */
    void highlight(Canvas canvas, int entity, int colour) {
        if (!shows(entity)) {
            return;
        }
        if (isResource(entity)) {
            canvas.ring(centre(entity).x(), centre(entity).y(), 10, 1.5, colour);
        } else if (colliders.get(entity).closed && renders.get(entity).part instanceof Part.Machine) {
            canvas.frame(game.planOf(entity).shape().bounds().grown(5), 14, 1.5, colour);
        } else {
            canvas.stroke(colliders.get(entity).outline, colliders.get(entity).closed, 8, Ink.fade(colour, 0.3));
            canvas.stroke(colliders.get(entity).outline, colliders.get(entity).closed, 1.5, colour);
        }
    }

    /** What the mouse means at a point: a machine before a resource, and a resource before the rest. Or -1. */
    int pick(Point at, boolean withResources) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int fixture : fixtures()) {
            double distance = Outlines.distance(colliders.get(fixture), at);
            Part part = renders.get(fixture).part;
            double rank = distance + (part instanceof Part.Machine ? 0 : part instanceof Part.Fan ? 300 : 200);
            if (distance <= FIXTURE_REACH && rank <= least) {
                least = rank;
                best = fixture;
            }
        }
        for (int resource : withResources ? resources() : new int[0]) {
            double distance = Outlines.distance(centre(resource), at);
            if (distance <= RESOURCE_REACH && 100 + distance < least) {
                least = 100 + distance;
                best = resource;
            }
        }
        return best;
    }

    /** The names of the resources that the room's machines take and make. */
    List<String> resourceNames() {
        List<String> names = new ArrayList<>();
        for (int fixture : fixtures()) {
            if (renders.get(fixture).part instanceof Part.Machine machine) {
                machine.recipe().inputs().forEach(term -> names.add(term.resource()));
                machine.recipe().outputs().forEach(term -> names.add(term.resource()));
            }
        }
        return names.stream().distinct().toList();
    }

    boolean shows(int entity) {
        return entity >= 0 && game.rooms().roomOf(entity) == session.room() && renders.has(entity);
    }

    boolean isResource(int entity) {
        return game.flights().isFlying(entity);
    }

    Render render(int entity) {
        return renders.get(entity);
    }

    Point centre(int entity) {
        if (isResource(entity)) {
            Body body = body(entity);
            return new Point(body.x, body.y);
        }
        return new Point(positions.get(entity).x, positions.get(entity).y);
    }

    private void paintFixture(FixturePainter painter, int fixture, List<Point> origins) {
        Collider shape = colliders.get(fixture);
        List<Collider> solids = shape.solids();
        Part part = renders.get(fixture).part;
        if (part instanceof Part.Wall) {
            solids.forEach(painter::wall);
        } else if (part instanceof Part.Mirror) {
            solids.forEach(painter::mirror);
        } else if (part instanceof Part.Door) {
            painter.door(shape, doors.get(fixture).open);
        } else if (part instanceof Part.Fan fan) {
            solids.forEach(solid -> painter.fan(solid, fan));
        } else {
            origins.add(centre(fixture));
            if (part instanceof Part.Portal portal) {
                String room = portal.target().room();
                painter.portal(shape, centre(fixture), room.equals(game.focus()) ? "portal" : "to " + room);
            } else if (part instanceof Part.Marker) {
                painter.exit(centre(fixture));
            }
        }
    }

    /** Where a resource is at the playhead. Between ticks it moves in a straight line. */
    private Body body(int resource) {
        return game.flights().body(resource, -lag(), new Body());
    }

    /** The share of a tick by which the playhead is behind the world. */
    private double lag() {
        return 1 - session.transport().playhead().alpha();
    }

    private int[] fixtures() {
        return IntStream.of(game.fixturesIn(session.room()))
                .filter(renders::has)
                .toArray();
    }

    private int[] resources() {
        IntBag all = game.flights().in(session.room(), new IntBag());
        return IntStream.range(0, all.size()).map(all::get).filter(renders::has).toArray();
    }
}
