package dev.offstage.kinematic.factory;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.script.Detail;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which rooms get how much fidelity, and which got it when each tick was first played. None of it is logical state. */
final class Attention {
    private record Gaze(Detail detail, @Nullable String focus, Map<String, Detail> pins) {
        boolean makesReal(String room) {
            Detail chosen = detail == Detail.AUTO ? pins.getOrDefault(room, Detail.AUTO) : detail;
            return chosen == Detail.AUTO ? room.equals(focus) : chosen == Detail.REAL;
        }
    }

    private final Rooms rooms;

    /** Each holds from its tick up to the next. */
    private final NavigableMap<Long, Gaze> past = new TreeMap<>();

    private Gaze gaze = new Gaze(Detail.AUTO, null, Map.of());

    /** Whether the gaze is the last one in {@link #past}. */
    private boolean noted;

    Attention(Rooms rooms) {
        this.rooms = rooms;
    }

    Detail detail() {
        return gaze.detail();
    }

    void setDetail(Detail detail) {
        change(new Gaze(detail, gaze.focus(), gaze.pins()));
        level(detail).ifPresentOrElse(rooms::pinAll, rooms::unpinAll);
    }

    /** The room that the player chose, which may not exist at this tick. */
    @Nullable
    String focus() {
        return gaze.focus();
    }

    void focus(@Nullable String name) {
        change(new Gaze(gaze.detail(), name, gaze.pins()));
        rooms.focus(name == null ? new int[0] : new int[] {rooms.find(name)});
    }

    void pin(int room, Detail detail) {
        Map<String, Detail> pins = new HashMap<>(gaze.pins());
        pins.put(rooms.name(room), detail);
        change(new Gaze(gaze.detail(), gaze.focus(), pins));
        level(detail).ifPresentOrElse(level -> rooms.pin(room, level), () -> rooms.unpin(room));
    }

    /** Call before a new tick is played. */
    void note(long tick) {
        if (!noted) {
            if (past.isEmpty() || !past.lastEntry().getValue().equals(gaze)) {
                past.put(tick, gaze);
            }
            noted = true;
        }
    }

    void forgetAfter(long tick) {
        past.tailMap(tick, false).clear();
        noted = false;
    }

    boolean wasReal(String room, long tick) {
        Map.Entry<Long, Gaze> then = past.floorEntry(tick);
        then = then == null ? past.firstEntry() : then;
        return (then == null ? gaze : then.getValue()).makesReal(room);
    }

    private void change(Gaze next) {
        gaze = next;
        noted = false;
    }

    private static Optional<Level> level(Detail detail) {
        return switch (detail) {
            case AUTO -> Optional.empty();
            case REAL -> Optional.of(Level.REAL);
            case PHYSICS -> Optional.of(Level.PHYSICS);
            case ABSTRACT -> Optional.of(Level.ABSTRACT);
        };
    }
}
