package dev.offstage.kinematic.factory;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.script.Detail;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which rooms get how much fidelity. None of it is logical state. Rooms are remembered by name, since a load, a rewind
 * or an edited map may replace a room's entity.
 */
final class Attention {
    private final Rooms rooms;
    private final Map<String, Level> pins = new TreeMap<>();
    private Detail detail = Detail.AUTO;
    private @Nullable String focus;

    Attention(World world) {
        rooms = world.getSystem(Rooms.class);
        ComponentMapper<Site> sites = world.getMapper(Site.class);
        world.getSystem(Simulation.class).addRestoreListener(restore -> {
            if (IntStream.of(restore.created()).anyMatch(sites::has)) {
                reapply();
            }
        });
    }

    Detail detail() {
        return detail;
    }

    void setDetail(Detail detail) {
        this.detail = detail;
        level(detail).ifPresentOrElse(rooms::pinAll, rooms::unpinAll);
    }

    @Nullable
    String focus() {
        return focus;
    }

    void focus(@Nullable String name) {
        focus = name;
        int room = name == null ? -1 : rooms.find(name);
        rooms.focus(room < 0 ? new int[0] : new int[] {room});
    }

    void pin(int room, Detail detail) {
        pins.remove(rooms.name(room));
        level(detail)
                .ifPresentOrElse(
                        level -> {
                            pins.put(rooms.name(room), level);
                            rooms.pin(room, level);
                        },
                        () -> rooms.unpin(room));
    }

    /** Call when rooms may have been replaced. */
    void reapply() {
        focus(focus);
        pins.forEach((name, level) -> {
            if (rooms.find(name) >= 0) {
                rooms.pin(rooms.find(name), level);
            }
        });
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
