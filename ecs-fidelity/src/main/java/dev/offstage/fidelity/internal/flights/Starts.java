package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where flights were before this tick's movement: those in <em>swept</em> rooms, whose collisions are tested between two ticks,
 * and those that have come over the edge of one.
 */
public final class Starts {
    /** One flight's start, in a buffer that is reused. */
    static final class Start {
        final Body body = new Body();
        RoomNode room;

        /** The end of its leg, if that has come in this tick and the game is to hear of it. */
        @Nullable
        LegEnd end;

        /** Whether a collision has kept it from that end. */
        boolean stoppedShort;

        Start(RoomNode room) {
            this.room = room;
        }
    }

    private final FlightStore store;
    private final Roster roster;
    private final Legs legs;
    private final Stepper stepper;
    private final Predicate<String> atTickEnd;
    private final Int2ObjectMap<Start> byEntity = new Int2ObjectOpenHashMap<>();
    private final List<Start> buffers = new ArrayList<>();
    private final Leg step = new Leg();

    /** {@code atTickEnd} chooses, by name, the rooms in which flights collide only where they overlap after movement. */
    public Starts(FlightStore store, Roster roster, Legs legs, Stepper stepper, Predicate<String> atTickEnd) {
        this.store = store;
        this.roster = roster;
        this.legs = legs;
        this.stepper = stepper;
        this.atTickEnd = atTickEnd;
    }

    /** Whether a collision in this tick has kept a flight from the sensor, portal or edge that its step would have reached. */
    public boolean hasStoppedShort(int entity) {
        Start start = of(entity);
        return start != null && start.stoppedShort;
    }

    boolean isSwept(RoomNode node) {
        return node.collisions && !node.isRemoved() && !atTickEnd.test(node.name);
    }

    boolean isEmpty() {
        return byEntity.isEmpty();
    }

    @Nullable
    Start of(int entity) {
        return byEntity.get(entity);
    }

    /** Begins a tick with the flights of the swept rooms, before they move to {@code now}. */
    void noteAll(List<RoomNode> stepped, long now) {
        byEntity.clear();
        for (int i = 0; i < stepped.size(); i++) {
            if (isSwept(stepped.get(i))) {
                IntArrayList listed = roster.flights(stepped.get(i));
                for (int j = 0; j < listed.size(); j++) {
                    note(listed.getInt(j), stepped.get(i), now);
                }
            }
        }
    }

    /** Adds a flight that still has the anchor of the leg that leads to {@code now}. */
    void note(int entity, RoomNode room, long now) {
        if (byEntity.containsKey(entity)) {
            return;
        }
        if (buffers.size() == byEntity.size()) {
            buffers.add(new Start(room));
        }
        Start start = buffers.get(byEntity.size());
        start.room = room;
        start.end = null;
        start.stoppedShort = false;
        legs.body(store.loosen(entity), room, now - 1, start.body);
        byEntity.put(entity, start);
    }

    /** Returns where a flight's step ended, before an edge or a portal took it elsewhere, in a buffer that the next call reuses. */
    Body afterStep(int entity, Start start, long now) {
        int motion = store.motion(entity);
        step.body.set(start.body);
        step.restart();
        stepper.run(motion, start.room.layout(motion), step, now - 1, 1);
        return step.body;
    }
}
