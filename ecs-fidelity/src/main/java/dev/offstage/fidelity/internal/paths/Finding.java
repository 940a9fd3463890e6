package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a search found, with all that it went by. */
final class Finding {
    final RoomNode from;
    final RoomNode to;

    /** Null if there is no way. */
    final @Nullable Route route;

    /** The exits that the search read. */
    private final Exits[] read;

    /** The route's doorways, and for each the exits that it is one of. */
    private final Doorway[] doorways;

    private final Exits[] used;
    private long checkedAt;

    Finding(
            RoomNode from,
            RoomNode to,
            @Nullable Route route,
            List<Exits> read,
            List<Doorway> doorways,
            List<Exits> used,
            long revision) {
        this.from = from;
        this.to = to;
        this.route = route;
        this.read = read.toArray(new Exits[0]);
        this.doorways = doorways.toArray(new Doorway[0]);
        this.used = used.toArray(new Exits[0]);
        checkedAt = revision;
    }

    /** Whether a search between the same ends, on the same two floors, would find the same now. */
    boolean holds(Doorways all, Floors floors) {
        if (checkedAt == all.revision()) {
            return true;
        }
        for (int i = 0; i < used.length; i++) {
            if (used[i].change(all, floors) != Exits.Change.NONE
                    && !used[i].again(all, floors).pathTo(doorways[i]).sameAs(used[i].pathTo(doorways[i]))) {
                return false;
            }
        }
        for (Exits exits : read) {
            if (exits.change(all, floors) == Exits.Change.BETTER) {
                return false;
            }
        }
        checkedAt = all.revision();
        return true;
    }

    /** With the exits of its start, which no other search shares. */
    long bytes() {
        return 300 + 4L * (read.length + 2L * used.length) + (route == null ? 0 : route.bytes());
    }
}
