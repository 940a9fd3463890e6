package dev.offstage.fidelity;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.inspect.Part;
import dev.offstage.core.internal.inspect.StateView;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import dev.offstage.fidelity.internal.flights.LightTable;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.walkers.Walk;
import dev.offstage.fidelity.motion.Body;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/**
 * An entity's room, and a walker's or flight's point in it, for people to read. It works from the rows of any tick, and
 * uses none of the live world's derived state.
 */
final class Places implements Part {
    private record Anchor(int room, long tick, boolean resting, Body body) {}

    private final Model model;
    private final LightTable lights;
    private final @Nullable LongTable motionCodes;
    private final Motions motions;

    /** Its own, so that asking counts no steps. */
    private final Stepper stepper;

    /** @param motionCodes null in a world with one motion at most */
    Places(Model model, LightTable lights, @Nullable LongTable motionCodes, Motions motions) {
        this.model = model;
        this.lights = lights;
        this.motionCodes = motionCodes;
        this.motions = motions;
        stepper = new Stepper(motions);
    }

    @Override
    public String name() {
        return "place";
    }

    @Override
    public List<Table> tables() {
        return List.of(
                requireNonNull(model.component(Resident.class)), requireNonNull(model.component(Flight.class)), lights);
    }

    @Override
    public boolean followsClock() {
        return true;
    }

    @Override
    public @Nullable Map<String, String> read(StateView state, int entity, BiPredicate<String, Integer> opens) {
        Anchor anchor = anchorOf(state, entity);
        Resident resident = anchor == null ? state.component(Resident.class, entity) : null;
        int room = anchor != null ? anchor.room() : resident != null ? resident.room : -1;
        if (room < 0) {
            return null;
        }
        Map<String, String> values = new LinkedHashMap<>();
        values.put("room", "stable id " + state.stableId(room));
        Vector2d point = null;
        if (opens.test("x", 0) || opens.test("y", 0)) {
            point = anchor != null ? fly(state, entity, anchor) : walk(state, entity);
        }
        if (point != null) {
            values.put("x", Double.toString(point.x()));
            values.put("y", Double.toString(point.y()));
        }
        return values;
    }

    private @Nullable Anchor anchorOf(StateView state, int entity) {
        long[] light = state.columns(lights, entity);
        if (light != null) {
            return new Anchor(
                    state.entity(LightTable.roomOf(light)),
                    LightTable.tickOf(light),
                    LightTable.isResting(light),
                    LightTable.anchorOf(light));
        }
        Flight flight = state.component(Flight.class, entity);
        if (flight == null || flight.room < 0) {
            return null;
        }
        Body body = new Body()
                .at(flight.x, flight.y)
                .velocity(flight.vx, flight.vy)
                .radius(flight.radius)
                .data(flight.data);
        return new Anchor(flight.room, flight.tick, flight.resting, body);
    }

    /** An edit of the room anchors its flights anew, so the room's present layout holds for the whole leg. */
    private Vector2d fly(StateView state, int entity, Anchor anchor) {
        Leg leg = new Leg();
        leg.body.set(anchor.body());
        Room room = state.component(Room.class, anchor.room());
        if (!anchor.resting() && room != null) {
            long[] code = motionCodes == null ? null : state.columns(motionCodes, entity);
            int motion = code == null ? 0 : motions.withCode(code[0]);
            Object layout = Layouts.get(room.layout, motions.names().get(motion));
            boolean fits = motions.all().get(motion).layoutType().isInstance(layout);
            stepper.run(motion, fits ? layout : null, leg, anchor.tick(), (int) (state.tick() - anchor.tick()));
        }
        return new Vector2d(leg.body.x, leg.body.y);
    }

    private static @Nullable Vector2d walk(StateView state, int entity) {
        Walk walk = state.component(Walk.class, entity);
        if (walk == null) {
            return null;
        }
        Vector2d point = new Vector2d();
        walk.placeNow(state.tick(), point);
        return point;
    }
}
