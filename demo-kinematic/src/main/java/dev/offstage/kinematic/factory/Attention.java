package dev.offstage.kinematic.factory;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.script.Detail;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which rooms get how much fidelity. None of it is logical state. */
final class Attention {
    private final Rooms rooms;
    private Detail detail = Detail.AUTO;
    private @Nullable String focus;

    Attention(Rooms rooms) {
        this.rooms = rooms;
    }

    Detail detail() {
        return detail;
    }

    void setDetail(Detail detail) {
        this.detail = detail;
        level(detail).ifPresentOrElse(rooms::pinAll, rooms::unpinAll);
    }

    /** The room that the player chose, which may not exist at this tick. */
    @Nullable
    String focus() {
        return focus;
    }

    void focus(@Nullable String name) {
        focus = name;
        rooms.focus(name == null ? new int[0] : new int[] {rooms.find(name)});
    }

    void pin(int room, Detail detail) {
        level(detail).ifPresentOrElse(level -> rooms.pin(room, level), () -> rooms.unpin(room));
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
