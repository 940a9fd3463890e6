package dev.offstage.history.internal.keyframe;

import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.log.PackedImage;
import dev.offstage.history.internal.ticks.Moment;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keyframes of some ticks that are set aside. An undo point needs none: the line leads to it. */
public final class KeyframeCopy implements CopiedStates {
    final KeyframeTrack track;
    /** A moment on its first tick before which it leaves the keyframes that only save time to the line, or null. */
    final @Nullable Moment fork;
    /** The state at the first tick's record, if the copy is to outlive the past that led there. */
    final @Nullable Keyframe start;
    /** The tracks of all copies that have keyframes, so that they can be thinned. */
    private final Set<KeyframeTrack> others;

    KeyframeCopy(KeyframeTrack track, @Nullable Moment fork, @Nullable Keyframe start, Set<KeyframeTrack> others) {
        this.track = track;
        this.fork = fork;
        this.start = start;
        this.others = others;
        if (track.size() > 0) {
            others.add(track);
        }
    }

    @Override
    public @Nullable PackedImage first() {
        return start == null ? null : start.image();
    }

    @Override
    public long bytes() {
        return track.bytes();
    }

    @Override
    public void release() {
        others.remove(track);
        track.clear();
        if (start != null) {
            start.image().release();
        }
    }
}
