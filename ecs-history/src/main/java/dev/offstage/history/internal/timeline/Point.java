package dev.offstage.history.internal.timeline;

/** An undo point: one tick, as it was recorded when the point was made. */
public record Point(String name, CopiedTicks stretch) {
    public long tick() {
        return stretch.first();
    }
}
