package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.Arrival.Kind;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.motion.Body;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The end of one leg, in a buffer that is reused. Rooms and entities are Artemis ids. */
public final class LegEnd {
    public int entity;

    /** Null if the leg merely reached the horizon, or a slot that leads nowhere. The game does not hear of that. */
    public @Nullable Kind kind;

    /** The living entity behind the slot, or -1. */
    public int recipient;

    /** 0 for an ordinary flight. */
    public long cargo;

    /** Whether its life is over with this tick. */
    boolean expires;

    long stableId;

    private final Body body = new Body();
    private int fromRoom;
    private int room;
    private int slot;

    /** The course that knows the rooms, the slot and the body, if they have not been copied from it. Few listeners ask. */
    private @Nullable Course unread;

    /** Why the leg ended, for an end that the game hears of. */
    public Kind kind() {
        return Objects.requireNonNull(kind);
    }

    public int fromRoom() {
        return read().fromRoom;
    }

    public int room() {
        return read().room;
    }

    /** The slot that was entered, or -1. */
    public int slot() {
        return read().slot;
    }

    /** The flight's state at the end, in the coordinates of {@link #room}. */
    public Body body() {
        return read().body;
    }

    /** Works out what a leg's ending means. Moves the leg's body to where it goes on, and returns that room. */
    public RoomNode route(RoomGraph graph, RoomNode from, Leg leg) {
        RoomNode to = null;
        recipient = -1;
        slot = Math.max(leg.ending, -1);
        if (leg.ending >= 0) {
            recipient = graph.recipient(from, slot);
            to = recipient < 0 ? graph.teleport(from, slot, leg.body) : null;
            kind = recipient >= 0 ? Kind.SENSOR : to != null ? Kind.PORTAL : null;
        } else if (leg.ending == Leg.EXITED) {
            to = graph.cross(from, leg.body);
            kind = to == null ? Kind.LOST : Kind.CROSSED;
        } else if (leg.ending == Leg.OPEN) {
            kind = null;
        } else {
            kind = leg.ending == Leg.DESTROYED ? Kind.DESTROYED : Kind.RESTED;
        }
        RoomNode next = to == null ? from : to;
        fromRoom = from.entity;
        room = next.entity;
        body.set(leg.body);
        unread = null;
        return next;
    }

    /** Makes this the end of the flight's life, in the same place. */
    public void expire() {
        kind = Kind.EXPIRED;
        fromRoom = room();
        recipient = -1;
        slot = -1;
    }

    /** Says that the flight has been stopped at this body on the way, so that the game hears only of its expiry, if that is due. */
    void takeBack(Body stopped) {
        room = fromRoom();
        kind = null;
        recipient = -1;
        slot = -1;
        body.set(stopped);
    }

    boolean endsFlight() {
        return kind != null && kind.endsFlight();
    }

    /** Takes the end that a current course knows, without fetching that. */
    void follow(Course course, @Nullable Kind known, int knownRecipient) {
        kind = known;
        recipient = knownRecipient;
        unread = course;
    }

    /** The same for a follower that has reached its course's recipient. */
    void offer(int flight, Course course, int knownRecipient, long knownCargo) {
        entity = flight;
        cargo = knownCargo;
        follow(course, Kind.SENSOR, knownRecipient);
    }

    /** Copies another, and returns this. */
    LegEnd set(LegEnd other) {
        entity = other.entity;
        kind = other.kind;
        recipient = other.recipient;
        cargo = other.cargo;
        expires = other.expires;
        unread = other.unread;
        if (unread == null) {
            fromRoom = other.fromRoom;
            room = other.room;
            slot = other.slot;
            body.set(other.body);
        }
        return this;
    }

    private LegEnd read() {
        if (unread != null) {
            fromRoom = unread.roomEntity;
            room = unread.next().roomEntity;
            slot = unread.slot;
            body.set(unread.next().start);
            unread = null;
        }
        return this;
    }
}
