package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.script.Detail;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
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
    private final Notes<Gaze> past;

    private Gaze gaze = new Gaze(Detail.AUTO, null, Map.of());

    /** Whether {@link #past} has the gaze for the ticks to come. */
    private boolean noted;

    Attention(World world) {
        rooms = world.getSystem(Rooms.class);
        past = new Notes<>(world.getSystem(Timeline.class));
        world.getSystem(Simulation.class).addRestoreListener(restore -> noted = false);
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

    /** Takes over the focus that a rewind of the watched rooms has given the world. */
    void followRooms() {
        int[] focused = rooms.focused();
        String name = focused.length == 0 ? null : rooms.name(focused[0]);
        if (!Objects.equals(name, gaze.focus())) {
            change(new Gaze(gaze.detail(), name, gaze.pins()));
        }
    }

    void pin(int room, Detail detail) {
        Map<String, Detail> pins = new HashMap<>(gaze.pins());
        pins.put(rooms.name(room), detail);
        change(new Gaze(gaze.detail(), gaze.focus(), pins));
        level(detail).ifPresentOrElse(level -> rooms.pin(room, level), () -> rooms.unpin(room));
    }

    /** Does something with every room abstract. */
    void lookAway(Runnable action) {
        with(Detail.ABSTRACT, () -> {
            action.run();
            return true;
        });
    }

    /** Works something out under another setting. */
    <T> T with(Detail other, Supplier<T> work) {
        Detail detail = detail();
        setDetail(other);
        try {
            return work.get();
        } finally {
            setDetail(detail);
        }
    }

    /** Call before a new tick is played. */
    void note(long tick) {
        if (!noted) {
            past.forgetFrom(tick);
            if (!gaze.equals(past.atOrBefore(tick))) {
                past.put(tick, gaze);
            }
            noted = true;
        }
    }

    /** Starts the past afresh. */
    void begin(long tick) {
        past.clear();
        past.put(tick, gaze);
    }

    boolean wasReal(String room, long tick) {
        Gaze then = past.atOrBefore(tick);
        return then != null && then.makesReal(room);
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
