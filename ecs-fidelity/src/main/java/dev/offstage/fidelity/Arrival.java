package dev.offstage.fidelity;

import dev.offstage.fidelity.internal.flights.LegEnd;
import dev.offstage.fidelity.motion.Body;

/**
 * The end of a leg, as a listener sees it. The object is reused: read it during the call, and keep nothing of it. Rooms
 * and entities are Artemis ids.
 */
public final class Arrival {
    /** Why a leg ended. */
    public enum Kind {
        /** It entered a slot bound to a living entity. Delete or land it to take it; otherwise it flies on. */
        SENSOR,
        /** It went through a portal, and flies on. */
        PORTAL,
        /** It crossed into a bordering room, and flies on. */
        CROSSED,
        /** It came to rest. It stays a flight, at no cost, until it is pushed, the layout changes or it expires. */
        RESTED,
        /** The motion destroyed it. */
        DESTROYED,
        /** It left its room where no other lies. */
        LOST,
        /** Its lifetime ran out. Any other arrival on that tick comes first. */
        EXPIRED;

        /** Whether the entity is deleted after the listeners, unless one of them lands it or launches it again. */
        public boolean endsFlight() {
            return this == DESTROYED || this == LOST || this == EXPIRED;
        }
    }

    private final LegEnd end;

    Arrival(LegEnd end) {
        this.end = end;
    }

    /** Why the leg ended. */
    public Kind kind() {
        return end.kind();
    }

    /** The entity in flight. */
    public int entity() {
        return end.entity;
    }

    /** Its cargo, if it is a light flight; otherwise 0. */
    public long cargo() {
        return end.cargo;
    }

    /** The room that it is in now. */
    public int room() {
        return end.room();
    }

    /** The room that the leg was in. It differs from {@link #room} only after a crossing or a portal. */
    public int fromRoom() {
        return end.fromRoom();
    }

    /** For {@link Kind#SENSOR}, the living entity that the slot is bound to; otherwise -1. */
    public int recipient() {
        return end.recipient;
    }

    /** The slot of {@link #fromRoom} that it entered, or -1. */
    public int slot() {
        return end.slot();
    }

    /** A copy of its state at the end of the leg, in the coordinates of {@link #room}. */
    public Body body() {
        return end.body();
    }

    @Override
    public String toString() {
        return kind() + " of entity " + entity() + " in room " + room() + ": " + body();
    }
}
