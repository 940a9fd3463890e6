package dev.offstage.fidelity.internal.meetings;

import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The entities that match an aspect, or the light flights with certain cargo; and those that have a place, by room. */
final class Population {
    private static final Presence[] NOBODY = {};

    final int index;
    final long bit;

    /** None of them has ever had a higher {@link Presence#topPace}. */
    double topPace;

    private final @Nullable EntitySubscription subscription;
    private final @Nullable LongPredicate cargo;

    // By room number.
    private Presence[][] crowds = {};
    private int[] sizes = {};

    Population(int index, @Nullable EntitySubscription subscription, @Nullable LongPredicate cargo) {
        this.index = index;
        this.subscription = subscription;
        this.cargo = cargo;
        bit = 1L << index;
    }

    boolean isOf(EntitySubscription other) {
        return subscription == other;
    }

    /** It goes by the subscription, not by the components, so that it changes only at the moments that are reported. */
    boolean isSubscribed(int entity) {
        return subscription != null && subscription.getActiveEntityIds().get(entity);
    }

    int[] subscribers() {
        IntBag entities = subscription == null ? new IntBag() : subscription.getEntities();
        return Arrays.copyOf(entities.getData(), entities.size());
    }

    boolean carries(long lightCargo) {
        return cargo != null && cargo.test(lightCargo);
    }

    int count(RoomNode room) {
        return room.number < sizes.length ? sizes[room.number] : 0;
    }

    /** The same for the room behind a door, without fetching that. */
    int countBehind(Doorway doorway) {
        return doorway.toNumber < sizes.length ? sizes[doorway.toNumber] : 0;
    }

    /** Those in a room are the first {@link #count} of these, in no order that logic may depend on. */
    Presence[] crowd(RoomNode room) {
        return room.number < crowds.length ? crowds[room.number] : NOBODY;
    }

    void add(Presence presence, RoomNode room) {
        int number = room.number;
        if (number >= sizes.length) {
            int old = sizes.length;
            sizes = Arrays.copyOf(sizes, 2 * number + 1);
            crowds = Arrays.copyOf(crowds, sizes.length);
            Arrays.fill(crowds, old, crowds.length, NOBODY);
        }
        if (sizes[number] == crowds[number].length) {
            crowds[number] = Arrays.copyOf(crowds[number], 2 * sizes[number] + 4);
        }
        if (index >= presence.places.length) {
            presence.places = Arrays.copyOf(presence.places, index + 1);
        }
        presence.places[index] = sizes[number];
        crowds[number][sizes[number]++] = presence;
    }

    void remove(Presence presence, RoomNode room) {
        Presence[] crowd = crowds[room.number];
        Presence last = crowd[--sizes[room.number]];
        last.places[index] = presence.places[index];
        crowd[last.places[index]] = last;
    }
}
