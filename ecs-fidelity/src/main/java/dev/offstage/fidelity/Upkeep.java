package dev.offstage.fidelity;

import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;
import dev.offstage.core.Restore;
import dev.offstage.core.RestoreListener;
import dev.offstage.core.internal.artemis.QuietListener;

/** Mends derived state when entities are deleted or the world is restored, at a cost of what changed. */
final class Upkeep implements EntitySubscription.SubscriptionListener, QuietListener, RestoreListener {
    private final Stage stage;

    Upkeep(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void inserted(IntBag entities) {}

    @Override
    public void removed(IntBag entities) {
        stage.roster.prefetch(entities);
        for (int i = 0; i < entities.size(); i++) {
            int entity = entities.get(i);
            stage.facets.releaseAll(entity);
            stage.roster.remove(entity);
            RoomNode node = stage.graph.find(entity);
            if (node != null && !stage.isTorn()) {
                demolish(stage, node);
            }
        }
    }

    /** Deletes everything in a room, and forgets the room. */
    static void demolish(Stage stage, RoomNode node) {
        IntBag entities = stage.roster.list(node, true, new IntBag());
        for (int i = 0; i < entities.size(); i++) {
            stage.world.delete(entities.get(i));
        }
        forget(stage, node);
    }

    private static void forget(Stage stage, RoomNode node) {
        stage.roster.clear(node);
        stage.graph.remove(node);
        stage.policy.graphChanged();
    }

    @Override
    public void beforeRestore() {
        stage.torn = true;
    }

    @Override
    public void afterRestore(Restore restore) {
        stage.movement.moveTo(stage.simulation.tick());
        for (int entity : restore.deleted()) {
            mendRoom(entity);
        }
        for (int entity : restore.changed()) {
            mendRoom(entity);
        }
        for (int entity : restore.changed()) {
            mendMember(entity);
        }
        stage.torn = false;
        // Hooks may ask about any entity, so they run last.
        for (int entity : restore.changed()) {
            stage.facets.releaseStale(entity);
        }
        stage.policy.catchUp();
        for (int entity : restore.changed()) {
            stage.facets.update(entity);
        }
    }

    private void mendRoom(int entity) {
        RoomNode known = stage.graph.find(entity);
        Room room = stage.simulation.isAlive(entity) ? stage.rooms.get(entity) : null;
        if (room == null) {
            if (known != null) {
                forget(stage, known);
            }
            return;
        }
        long oldLayout = known == null ? -1 : known.layoutIndex;
        RoomNode node = stage.graph.update(entity, room);
        if (node.layoutIndex != oldLayout) {
            // A flight anchored on the tick of an edit is the same before and after it, but its leg is not.
            stage.movement.restartAll(node);
        }
        stage.movement.reconsider(node);
        stage.policy.graphChanged();
        stage.policy.review(node);
    }

    private void mendMember(int entity) {
        Flight flight = stage.flights.get(entity);
        Resident resident = flight == null ? stage.residents.get(entity) : null;
        RoomNode node = stage.graph.find(flight != null ? flight.room : resident != null ? resident.room : -1);
        if (node == null) {
            stage.roster.remove(entity);
            return;
        }
        stage.roster.add(entity, node, flight != null);
        if (flight != null) {
            stage.movement.restart(entity, flight, node);
        }
    }
}
