package dev.offstage.fidelity.internal.wiring;

import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.fidelity.Resident;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.flights.Launches;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.walkers.Walks;
import java.util.function.ObjIntConsumer;

/** An entity is in one room at most, as a resident, an ordinary flight or a light one. This moves it between those. */
public final class Membership {
    private final Entities entities;
    private final World world;
    private final Simulation simulation;
    private final RoomGraph graph;
    private final Roster roster;
    private final FlightStore store;
    private final FlightStore.Components flights;
    private final Launches launches;
    private final Facets facets;
    private final Walks walks;
    private final ComponentMapper<Resident> residents;
    private final ChangeMarks residentMarks;
    private final ObjIntConsumer<Resident> writeRoom;

    public Membership(
            Entities entities,
            RoomGraph graph,
            Roster roster,
            FlightStore store,
            FlightStore.Components flights,
            Launches launches,
            Facets facets,
            Walks walks,
            ObjIntConsumer<Resident> writeRoom) {
        this.writeRoom = writeRoom;
        this.entities = entities;
        world = entities.world();
        this.graph = graph;
        this.roster = roster;
        this.store = store;
        this.flights = flights;
        this.launches = launches;
        this.facets = facets;
        this.walks = walks;
        simulation = world.getSystem(Simulation.class);
        residents = world.getMapper(Resident.class);
        residentMarks = simulation.marks(Resident.class);
    }

    /** Refuses an entity that is dead or has no stable id. */
    public void requireLogical(int entity, String action) {
        if (!simulation.isAlive(entity)) {
            throw new OffstageException("Cannot " + action + " entity " + entity
                    + ": it has been deleted, or was never created. Check Simulation.isAlive first.");
        }
        if (simulation.stableId(entity) == 0) {
            throw new OffstageException("Cannot " + action + " entity " + entity
                    + ": it is outside the simulation. Make it with world.create().");
        }
    }

    /** Refuses an entity that cannot be put in a room. */
    public void requireMovable(int entity, String action) {
        requireLogical(entity, action);
        if (graph.find(entity) != null) {
            throw new OffstageException("Cannot " + action + " entity " + entity
                    + ": it is a room. Check the order of the arguments: the entity comes first.");
        }
    }

    /** Makes an entity a resident. A walker that stays in its room keeps its place there. */
    public void join(int entity, RoomNode node) {
        if (roster.roomOf(entity) != node) {
            walks.drop(entity);
        }
        reside(node, entity);
    }

    /** Makes an entity a resident, and leaves its place as it is. */
    public void reside(RoomNode node, int entity) {
        stopFlying(entity);
        writeRoom.accept(residents.create(entity), node.entity);
        residentMarks.mark(entity);
        roster.addResident(entity, node);
        facets.update(entity);
    }

    public void leave(int entity) {
        facets.releaseAll(entity);
        stopFlying(entity);
        residents.remove(entity);
        walks.drop(entity);
        roster.remove(entity);
    }

    /** Readies an entity for a launch. */
    public void takeOff(int entity) {
        if (roster.contains(entity)) {
            residents.remove(entity);
            walks.drop(entity);
        }
    }

    public void makeOrdinary(int entity) {
        facets.releaseAll(entity);
        store.convert(entity, false, 0);
        facets.update(entity);
    }

    public void makeLight(int entity, long cargo) {
        facets.releaseAll(entity);
        store.convert(entity, true, cargo);
        flights.remove(entity);
        facets.update(entity);
    }

    /** Follows a deletion, at once. The entity's facets wait for the next flush. */
    void deleted(int entity) {
        store.deleted(entity);
        store.setMotion(entity, 0);
        roster.remove(entity);
    }

    /** Follows the game's removal of the component that put an entity in its room. */
    void dropped(int entity) {
        store.setMotion(entity, 0);
        walks.drop(entity);
        update(entity);
    }

    /** Deletes everything in a room. */
    void evict(RoomNode node) {
        IntBag inside = roster.list(node, true, new IntBag());
        for (int i = 0; i < inside.size(); i++) {
            world.delete(inside.get(i));
        }
    }

    /** Puts a living entity where its logical state says that it is. A flight's leg is worked out anew. */
    public void update(int entity) {
        if (!store.isLight(entity) && flights.has(entity)) {
            flights.read(entity, store);
        }
        boolean flying = store.isFlying(entity);
        RoomNode node = graph.find(
                flying
                        ? store.room(entity)
                        : residents.has(entity) ? residents.get(entity).room() : -1);
        if (flying && node != null) {
            roster.addFlight(entity, node);
            launches.restart(entity);
            return;
        }
        if (!flying) {
            store.end(entity);
        }
        if (node != null) {
            roster.addResident(entity, node);
        } else {
            roster.remove(entity);
        }
    }

    private void stopFlying(int entity) {
        if (store.isLight(entity)) {
            entities.lightnessChanged(entity);
        }
        store.end(entity);
        store.setMotion(entity, 0);
        flights.remove(entity);
    }
}
