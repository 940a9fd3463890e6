package dev.offstage.fidelity.internal.wiring;

import com.artemis.Aspect;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.artemis.QuietListener;
import dev.offstage.fidelity.Life;
import dev.offstage.fidelity.RoomComponents;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import java.util.function.BooleanSupplier;

/**
 * Follows what the game takes away through Artemis: entities, and the library's components.
 *
 * <p>A deletion has its logical effects at once. If they waited for a flush, they would come sooner in a game that
 * records history, which flushes between ticks. Only facets wait, so that the game's callbacks still find them.
 */
final class Removals {
    private final Simulation simulation;
    private final RoomGraph graph;
    private final RoomComponents rooms;
    private final Roster roster;
    private final Membership members;
    private final Facets facets;
    private final LevelPolicy policy;
    private final Life life;
    private final BooleanSupplier isTorn;

    Removals(
            World world,
            RoomGraph graph,
            RoomComponents rooms,
            Roster roster,
            Membership members,
            Facets facets,
            LevelPolicy policy,
            Life life,
            BooleanSupplier isTorn) {
        this.graph = graph;
        this.rooms = rooms;
        this.roster = roster;
        this.members = members;
        this.facets = facets;
        this.policy = policy;
        this.life = life;
        this.isTorn = isTorn;
        simulation = world.getSystem(Simulation.class);
        world.getAspectSubscriptionManager().get(Aspect.all()).addSubscriptionListener(new Listener(facets));
    }

    /** Runs inside {@code World.delete}. */
    void deleted(int entity) {
        members.deleted(entity);
        if (life.isConcerned(entity) && !isTorn.getAsBoolean()) {
            life.deleted(entity);
        }
        RoomNode node = graph.find(entity);
        if (node != null && !isTorn.getAsBoolean()) {
            demolish(node);
        }
    }

    /** Notices an entity that lives on without the component that made it a room, or put it in one. */
    void recomposed(int entity) {
        if (isTorn.getAsBoolean() || !simulation.isAlive(entity)) {
            return;
        }
        RoomNode node = graph.find(entity);
        if (node != null && rooms.nameOf(entity) == null) {
            demolish(node);
        } else if (roster.contains(entity) && !roster.isMember(entity)) {
            members.dropped(entity);
            facets.update(entity);
        }
    }

    private void demolish(RoomNode node) {
        life.doors().deleteAll(node);
        members.evict(node);
        roster.clear(node);
        graph.remove(node);
        policy.roomRemoved(node);
        life.replanner().roomRemoved(node);
    }

    private record Listener(Facets facets) implements SubscriptionListener, QuietListener {
        @Override
        public void inserted(IntBag entities) {}

        @Override
        public void removed(IntBag entities) {
            facets.releaseDeleted(entities);
        }
    }
}
