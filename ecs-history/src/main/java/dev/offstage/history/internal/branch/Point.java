package dev.offstage.history.internal.branch;

import dev.offstage.history.internal.Stretch;

/** An undo point: one tick, as it was recorded when the point was made. */
public record Point(String name, Stretch stretch) {
    public long tick() {
        return stretch.first();
    }
}
