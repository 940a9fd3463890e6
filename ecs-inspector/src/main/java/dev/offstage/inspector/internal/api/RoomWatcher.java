package dev.offstage.inspector.internal.api;

import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.Cause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a room's diary while ticks are run again, by looking at the world after each writer's turn. */
final class RoomWatcher implements Consumer<Cause> {
    /**
     * @param shownAt the first kept tick at or after {@code tick}
     * @param room where it went, if it left for another
     * @param cause null where it is not known, or is only the movement of every tick
     */
    record Entry(
            long tick,
            long shownAt,
            String what,
            Named entity,
            @Nullable String room,
            @Nullable Writer cause) {}

    private record Noted(
            long tick,
            String what,
            Named entity,
            @Nullable String room,
            @Nullable Writer cause) {}

    private record Member(int entity, Named name) {}

    private final View view;
    private final Simulation simulation;
    private final Rooms rooms;
    private final long room;
    private final Set<String> logical;
    private final List<Noted> noted = new ArrayList<>();
    private final IntBag listed = new IntBag();

    /** By stable id. */
    private final Map<Long, Member> members = new LinkedHashMap<>();

    private boolean started;

    /** Whether the members were listed after the writer before, so that a newcomer is the doing of the latest. */
    private boolean upToDate;

    RoomWatcher(View view, long room, Set<String> logical) {
        this.view = view;
        this.room = room;
        this.logical = logical;
        simulation = view.game().simulation;
        rooms = view.game().requireRooms();
    }

    @Override
    public void accept(Cause cause) {
        boolean concerned = members.containsKey(cause.entity()) || members.containsKey(cause.other());
        String event = concerned ? eventOf(cause) : null;
        if (event != null) {
            note(cause, event, name(cause.entity()), null, true);
        }
        findDepartures(cause);
        // Listing after each of a large world's alarms and arrivals would cost more than the ticks.
        boolean lists = concerned || cause.entity() == 0 || cause.entity() == room;
        if (lists) {
            findNewcomers(cause);
        }
        upToDate = lists;
        started = true;
    }

    /** Passing a border or a door shows as coming and leaving. */
    private static @Nullable String eventOf(Cause cause) {
        return switch (cause.kind()) {
            case MEETING -> "met";
            case PARTING -> "parted";
            case COLLISION -> "collided";
            case ARRIVAL -> cause.name().equals("SENSOR") ? "arrived" : null;
            case WALK -> cause.name().equals("ARRIVED") ? "arrived" : null;
            default -> null;
        };
    }

    private void findDepartures(Cause cause) {
        int here = simulation.entity(room);
        List<Member> gone = new ArrayList<>(0);
        for (Member member : members.values()) {
            boolean alive = simulation.isAlive(member.entity())
                    && simulation.stableId(member.entity()) == member.name().id();
            int now = alive ? rooms.roomOf(member.entity()) : -1;
            if (!alive || now != here) {
                note(cause, alive ? "left" : "died", member.name(), now < 0 ? null : rooms.name(now), true);
                gone.add(member);
            }
        }
        gone.forEach(member -> members.remove(member.name().id()));
    }

    private void findNewcomers(Cause cause) {
        int here = simulation.entity(room);
        if (here < 0) {
            return;
        }
        rooms.entities(here, listed);
        for (int i = 0; i < listed.size(); i++) {
            long id = simulation.stableId(listed.get(i));
            if (!members.containsKey(id) && simulation.isAlive(listed.get(i))) {
                Named name = name(id);
                members.put(id, new Member(listed.get(i), name));
                if (started) {
                    note(cause, isMovement(cause) ? "came" : "appeared", name, null, upToDate);
                }
            }
        }
    }

    private static boolean isMovement(Cause cause) {
        return cause.kind() == Cause.Kind.STEP && cause.name().contains("MOVEMENT");
    }

    private void note(Cause cause, String what, Named entity, @Nullable String other, boolean certain) {
        Writer writer = certain && !isMovement(cause) ? Writer.of(cause, this::name) : null;
        noted.add(new Noted(cause.tick(), what, entity, other, writer));
    }

    private Named name(long id) {
        Member member = members.get(id);
        return member != null ? member.name() : Named.now(view.game(), id, logical);
    }

    /** Call it once the trace is over. */
    List<Entry> latestFirst() {
        List<Entry> entries = new ArrayList<>();
        noted.forEach(it -> entries.add(
                new Entry(it.tick(), view.showing(it.tick()), it.what(), it.entity(), it.room(), it.cause())));
        Collections.reverse(entries);
        return entries;
    }
}
