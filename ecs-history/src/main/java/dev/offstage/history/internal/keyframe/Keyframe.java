package dev.offstage.history.internal.keyframe;

import dev.offstage.history.internal.log.PackedImage;
import dev.offstage.history.internal.ticks.Moment;

/**
 * The whole state at a moment.
 *
 * @param work what it took to get here from the first tick, in the units of {@link KeyframeSpacing}
 */
record Keyframe(Moment moment, PackedImage image, long work, Kind kind) {
    enum Kind {
        /** Resimulating from an earlier keyframe leads to the same state, so this one only saves time. */
        SHORTCUT,
        /** It follows an edit whose rows restore its values, but not which fields share an object. */
        AFTER_EDIT,
        /** No run leads here: it is the first, or follows a tick that threw. */
        START
    }

    static Keyframe shortcut(Moment moment, PackedImage image, long work) {
        return new Keyframe(moment, image, work, Kind.SHORTCUT);
    }
}
