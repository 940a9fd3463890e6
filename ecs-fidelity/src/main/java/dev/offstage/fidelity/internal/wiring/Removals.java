package dev.offstage.fidelity.internal.wiring;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.meetings.Encounters;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.walkers.Doors;
import dev.offstage.fidelity.internal.walkers.Replanner;
import java.util.function.BooleanSupplier;

/**
 * Follows what the game takes away through Artemis: entities, and the library's components.
 *
 * <p>A deletion has its logical effects at once. If they waited for a flush, they would come sooner in a game that
 * records history, which flushes between ticks. Only facets wait, so that the game's callbacks still find them.
 */
public final class Removals {
    private final Simulation simulation;
    private final RoomGraph graph;
    private final RoomSource rooms;
    private final Roster roster;
    private final Membership members;
    private final Facets facets;
    private final LevelPolicy policy;
    private final Doors doors;
    private final Replanner replanner;
    private final Encounters encounters;
    private final BooleanSupplier isWriting;

    public Removals(
            World world,
            RoomGraph graph,
            RoomSource rooms,
            Roster roster,
            Membership members,
            Facets facets,
            LevelPolicy policy,
            Doors doors,
            Replanner replanner,
            Encounters encounters,
            BooleanSupplier isWriting) {
        this.graph = graph;
        this.rooms = rooms;
        this.roster = roster;
        this.members = members;
        this.facets = facets;
        this.policy = policy;
        this.doors = doors;
        this.replanner = replanner;
        this.encounters = encounters;
        this.isWriting = isWriting;
        simulation = world.getSystem(Simulation.class);
    }

    /** Runs inside {@code World.delete}. */
    public void deleted(int entity) {
        members.deleted(entity);
        graph.deleted(entity);
        if (encounters.hasRules() && !isWriting.getAsBoolean()) {
            encounters.deleted(entity);
        }
        Doorway doorway = graph.doorways().find(entity);
        if (doorway != null && !isWriting.getAsBoolean()) {
            doors.deleted(doorway);
            policy.graphChanged();
        }
        RoomNode node = graph.find(entity);
        if (node != null && !isWriting.getAsBoolean()) {
            demolish(node);
        }
    }

    /** Notices an entity that lives on without the component that made it a room, or put it in one. */
    public void recomposed(int entity) {
        if (isWriting.getAsBoolean() || !simulation.isAlive(entity)) {
            return;
        }
        RoomNode node = graph.find(entity);
        if (node != null && rooms.nameOf(entity) == null) {
            demolish(node);
            facets.update(entity);
        } else if (roster.contains(entity) && !roster.isMember(entity)) {
            members.dropped(entity);
            facets.update(entity);
        }
    }

    private void demolish(RoomNode node) {
        doors.deleteAll(node);
        members.evict(node);
        roster.clear(node);
        graph.remove(node);
        policy.roomRemoved(node);
        replanner.roomRemoved(node);
    }
}
