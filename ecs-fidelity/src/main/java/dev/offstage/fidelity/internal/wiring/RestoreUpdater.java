package dev.offstage.fidelity.internal.wiring;

import com.artemis.utils.IntBag;
import dev.offstage.core.Restore;
import dev.offstage.core.RestoreListener;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Life;
import dev.offstage.fidelity.RoomComponents;
import dev.offstage.fidelity.internal.flights.Launches;
import dev.offstage.fidelity.internal.flights.Movement;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.rooms.Place;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Brings derived state into line after a restore. It mends the entities that changed; a rebuild first drops whatever work
 * was under way, and then counts every entity as changed.
 */
final class RestoreUpdater implements RestoreListener {
    private final Simulation simulation;
    private final RoomGraph graph;
    private final RoomComponents rooms;
    private final Roster roster;
    private final Membership members;
    private final Movement movement;
    private final Launches launches;
    private final Facets facets;
    private final LevelPolicy policy;
    private final Life life;
    private boolean torn;

    RestoreUpdater(
            Simulation simulation,
            RoomGraph graph,
            RoomComponents rooms,
            Roster roster,
            Membership members,
            Movement movement,
            Launches launches,
            Facets facets,
            LevelPolicy policy,
            Life life) {
        this.simulation = simulation;
        this.graph = graph;
        this.rooms = rooms;
        this.roster = roster;
        this.members = members;
        this.movement = movement;
        this.launches = launches;
        this.facets = facets;
        this.policy = policy;
        this.life = life;
    }

    /** Whether a restore is writing, when derived state is out of date and logical state may be half there. */
    boolean isTorn() {
        return torn && simulation.isRestoring();
    }

    @Override
    public void beforeRestore() {
        torn = true;
        facets.setSuspended(true);
        policy.suspend();
    }

    @Override
    public void afterRestore(Restore restore) {
        boolean rebuild = restore.isRebuild() && restore.isSimulation();
        IntArrayList changed = new IntArrayList(restore.changed());
        int[] suspects =
                rebuild ? graph.nodes().stream().mapToInt(node -> node.entity).toArray() : restore.changed();
        movement.restored(simulation.tick(), rebuild);
        IntStream.of(restore.deleted()).forEach(entity -> forgetIfGone(entity, changed));
        IntStream.of(suspects).forEach(entity -> forgetIfGone(entity, changed));
        mendRooms(restore.changed());
        changed.forEach(members::mend);
        if (restore.isSimulation()) {
            life.restored(simulation.tick(), restore.deleted(), changed, rebuild);
        }

        // Hooks may ask about any entity, so they run last. All release before any attaches, to spare outside ids.
        torn = false;
        facets.setSuspended(false);
        if (rebuild) {
            facets.releaseEverything();
        }
        changed.forEach(facets::releaseStale);
        policy.resume();
        changed.forEach(facets::update);
    }

    /** A room is known by its entity and its name. What was in one that has gone, and its doors, have to be mended too. */
    private void forgetIfGone(int entity, IntArrayList toMend) {
        RoomNode node = graph.find(entity);
        if (node != null && !(simulation.isAlive(entity) && node.name.equals(rooms.nameOf(entity)))) {
            IntBag left = roster.list(node, true, new IntBag());
            toMend.addElements(toMend.size(), left.getData(), 0, left.size());
            Arrays.stream(graph.doorways().of(node)).forEach(doorway -> toMend.add(doorway.entity()));
            roster.clear(node);
            graph.remove(node);
            policy.graphChanged();
        }
    }

    private void mendRooms(int[] entities) {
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
}
