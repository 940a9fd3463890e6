package dev.offstage.fidelity.internal.meetings;

import com.artemis.Aspect;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.artemis.QuietListener;
import dev.offstage.core.internal.ids.IdSet;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.rooms.Moves;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The entities that can meet, by id, and by kind and room. What it holds of an entity is from that entity's last {@link #update}. */
final class PresenceIndex {
    private final World world;
    private final Simulation simulation;
    private final Roster roster;
    private final FlightStore store;
    private final Tracks tracks;
    private final Moves moves;
    private Population[] kinds = {};
    private @Nullable Presence[] presences = {};
    private final IdSet moving = new IdSet();

    PresenceIndex(World world, Roster roster, FlightStore store, Tracks tracks, Moves moves) {
        this.world = world;
        this.roster = roster;
        this.store = store;
        this.tracks = tracks;
        this.moves = moves;
        simulation = world.getSystem(Simulation.class);
    }

    Population[] kinds() {
        return kinds;
    }

    Population kindOf(Aspect.Builder aspect) {
        EntitySubscription subscription = world.getAspectSubscriptionManager().get(aspect.copy());
        for (Population kind : kinds) {
            if (kind.isOf(subscription)) {
                return kind;
            }
        }
        subscription.addSubscriptionListener(new Listener(moves));
        return add(new Population(kinds.length, subscription, null));
    }

    Population kindOf(LongPredicate cargo) {
        moves.followAll();
        return add(new Population(kinds.length, null, cargo));
    }

    /** Safe for any {@code int}. */
    @Nullable
    Presence find(int entity) {
        return entity >= 0 && entity < presences.length ? presences[entity] : null;
    }

    /** No entity from this one on has a presence. */
    int end() {
        return presences.length;
    }

    Presence obtain(int entity) {
        presences = entity < presences.length ? presences : Arrays.copyOf(presences, entity + entity / 2 + 1);
        Presence presence = presences[entity];
        if (presence == null) {
            presence = new Presence(entity);
            presences[entity] = presence;
        }
        return presence;
    }

    /**
     * Reads an entity's kinds, room and leg again. Returns null for one that has never been of a kind.
     *
     * @param movedOn the tick whose movement has just run, or {@link Presence#NOWHERE} before that
     */
    @Nullable
    Presence update(int entity, long movedOn) {
        RoomNode room = roster.roomOf(entity);
        long subscribed = 0;
        long carried = 0;
        boolean light = store.isLight(entity);
        for (Population kind : kinds) {
            subscribed |= kind.isSubscribed(entity) ? kind.bit : 0;
            carried |= light && kind.carries(store.cargo(entity)) ? kind.bit : 0;
        }
        moves.follow(entity, subscribed != 0);
        long kindBits = room == null ? 0 : light ? carried : subscribed;
        Presence presence = kindBits != 0 ? obtain(entity) : find(entity);
        if (presence != null) {
            presence.stableId = simulation.stableId(entity);
            presence.keepStart(movedOn);
            boolean placed = kindBits != 0 && tracks.read(presence);
            list(presence, placed ? room : null, placed ? kindBits : 0);
            for (long bits = presence.kinds; bits != 0; bits &= bits - 1) {
                Population kind = kinds[Long.numberOfTrailingZeros(bits)];
                kind.topPace = Math.max(kind.topPace, presence.topPace);
            }
        }
        return presence;
    }

    /** Takes an entity off the lists. */
    void remove(Presence presence) {
        list(presence, null, 0);
    }

    boolean isAnyoneIn(RoomNode room) {
        for (Population kind : kinds) {
            if (kind.count(room) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Has everybody in a room count as moved. */
    void disturb(RoomNode room) {
        for (Population kind : kinds) {
            Presence[] crowd = kind.crowd(room);
            for (int i = 0; i < kind.count(room); i++) {
                moves.add(crowd[i].entity);
            }
        }
    }

    /** Has all who do not stand still count as moved. */
    void disturbMoving() {
        for (int entity = moving.next(0); entity >= 0; entity = moving.next(entity + 1)) {
            moves.add(entity);
        }
    }

    private void list(Presence presence, @Nullable RoomNode room, long kindBits) {
        if (room != presence.room || kindBits != presence.kinds) {
            for (long bits = presence.kinds; bits != 0; bits &= bits - 1) {
                kinds[Long.numberOfTrailingZeros(bits)].remove(presence, presence.room());
            }
            presence.room = room;
            presence.kinds = kindBits;
            for (long bits = kindBits; bits != 0; bits &= bits - 1) {
                kinds[Long.numberOfTrailingZeros(bits)].add(presence, presence.room());
            }
        }
        if (room == null) {
            presence.trace = null;
        }
        moving.set(presence.entity, room != null && presence.isMoving());
        presence.version++;
    }

    private Population add(Population kind) {
        kinds = Arrays.copyOf(kinds, kinds.length + 1);
        kinds[kind.index] = kind;
        return kind;
    }

    private record Listener(Moves moves) implements EntitySubscription.SubscriptionListener, QuietListener {
        @Override
        public void inserted(IntBag entities) {
            for (int i = 0; i < entities.size(); i++) {
                moves.add(entities.get(i));
            }
        }

        @Override
        public void removed(IntBag entities) {
            inserted(entities);
        }
    }
}
