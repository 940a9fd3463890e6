package dev.offstage.fidelity.internal.wiring;

import com.artemis.utils.IntBag;
import dev.offstage.core.Restore;
import dev.offstage.core.RestoreListener;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.flights.Launches;
import dev.offstage.fidelity.internal.flights.Movement;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.meetings.Encounters;
import dev.offstage.fidelity.internal.rooms.Place;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.walkers.Doors;
import dev.offstage.fidelity.internal.walkers.Walks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Brings derived state into line after a restore. It updates the entities that changed; a rebuild first drops whatever work
 * was under way, and then counts every entity as changed.
 */
public final class RestoreUpdater implements RestoreListener {
    private final Simulation simulation;
    private final RoomGraph graph;
    private final RoomSource rooms;
    private final Roster roster;
    private final Membership members;
    private final Movement movement;
    private final Launches launches;
    private final Facets facets;
    private final LevelPolicy policy;
    private final Doors doors;
    private final Walks walks;
    private final Encounters encounters;
    private boolean writing;

    public RestoreUpdater(
            Simulation simulation,
            RoomGraph graph,
            RoomSource rooms,
            Roster roster,
            Membership members,
            Movement movement,
            Launches launches,
            Facets facets,
            LevelPolicy policy,
            Doors doors,
            Walks walks,
            Encounters encounters) {
        this.simulation = simulation;
        this.graph = graph;
        this.rooms = rooms;
        this.roster = roster;
        this.members = members;
        this.movement = movement;
        this.launches = launches;
        this.facets = facets;
        this.policy = policy;
        this.doors = doors;
        this.walks = walks;
        this.encounters = encounters;
    }

    /** Whether a restore is writing, when derived state is out of date and logical state may be half there. */
    public boolean isWriting() {
        return writing && simulation.isRestoring();
    }

    @Override
    public void beforeRestore() {
        writing = true;
        facets.setSuspended(true);
        policy.suspend();
    }

    @Override
    public void afterRestore(Restore restore) {
        boolean rebuild = restore.isRebuild() && restore.isSimulation();
        IntArrayList toUpdate = new IntArrayList(restore.changed());
        int[] suspects =
                rebuild ? graph.nodes().stream().mapToInt(node -> node.entity).toArray() : restore.changed();
        movement.restored(simulation.tick(), rebuild);
        forgetRoomsThatAreGone(restore.deleted(), toUpdate);
        forgetRoomsThatAreGone(suspects, toUpdate);
        int[] changed = toUpdate.toIntArray();
        updateRooms(restore.changed());
        for (int entity : changed) {
            members.update(entity);
        }
        if (restore.isSimulation()) {
            updateDoors(restore.deleted(), changed, rebuild);
            walks.restored(simulation.tick(), rebuild);
            for (int entity : changed) {
                walks.update(entity);
            }
            encounters.restored(simulation.tick(), rebuild);
            encounters.update(restore.deleted(), toUpdate, rebuild);
        }
        writing = false;
        updateFacets(restore.created(), changed, rebuild);
    }

    /** Comes last, because hooks may ask about any entity. It releases before it attaches, which frees outside ids. */
    private void updateFacets(int[] created, int[] changed, boolean rebuild) {
        facets.setSuspended(false);
        if (rebuild) {
            facets.releaseEverything();
        }
        for (int entity : created) {
            facets.releaseAll(entity);
        }
        for (int entity : changed) {
            facets.restored(entity);
        }
        policy.resume();
        for (int entity : changed) {
            facets.update(entity);
        }
    }

    /** A room is known by its entity and its name. What was in one that has gone, and its doors, have to be updated too. */
    private void forgetRoomsThatAreGone(int[] entities, IntArrayList toUpdate) {
        for (int entity : entities) {
            RoomNode node = graph.find(entity);
            if (node != null && !(simulation.isAlive(entity) && node.name.equals(rooms.nameOf(entity)))) {
                IntBag left = roster.list(node, true, new IntBag());
                toUpdate.addElements(toUpdate.size(), left.getData(), 0, left.size());
                Arrays.stream(graph.doorways().of(node)).forEach(doorway -> toUpdate.add(doorway.entity()));
                roster.clear(node);
                graph.remove(node);
                policy.graphChanged();
            }
        }
    }

    private void updateRooms(int[] entities) {
        List<RoomNode> nodes = new ArrayList<>();
        for (int entity : entities) {
            String name = rooms.nameOf(entity);
            if (name != null) {
                RoomNode known = graph.find(entity);
                RoomNode node = known != null ? known : graph.add(entity, name);
                // Borders are kept by age, so no room gets any until all know theirs.
                graph.setPlace(node, Place.NOWHERE);
                graph.identify(node);
                nodes.add(node);
            }
        }
        for (RoomNode node : nodes) {
            if (rooms.read(node)) {
                // A flight anchored on the tick of an edit is the same before and after it, but its leg is not.
                launches.restartAll(node);
            }
            movement.stepped().reconsider(node);
            policy.graphChanged();
            policy.review(node);
        }
    }

    private void updateDoors(int[] deleted, int[] changed, boolean rebuild) {
        long revision = graph.doorways().revision();
        for (int entity : rebuild ? graph.doorways().entities().toArray() : deleted) {
            doors.update(entity);
        }
        for (int entity : changed) {
            doors.update(entity);
        }
        if (graph.doorways().revision() != revision) {
            policy.graphChanged();
        }
    }
}
