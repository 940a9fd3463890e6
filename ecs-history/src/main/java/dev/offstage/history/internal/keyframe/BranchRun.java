package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Resimulates a few ticks of a branch for a question, from the keyframes of the timeline and of the futures that lead there. */
final class BranchRun implements KeyframeRun.Visitor {
    /** It keeps the tick before the wanted one, and goes on while the images take less than this. */
    private static final long MOST_BYTES = 8 << 20;

    private static final int MOST_TICKS = 256;

    private final Kernel kernel;
    private final Line line;
    private final long wanted;
    private final long first;
    private final NavigableMap<Long, FrozenImage> images = new TreeMap<>();
    private long last;
    private long bytes;

    BranchRun(Kernel kernel, Line line, long wanted) {
        this.kernel = kernel;
        this.line = line;
        this.wanted = wanted;
        first = line.ticks().beside(wanted, -1);
        last = line.ticks().beside(wanted, MOST_TICKS);
    }

    /** @param copies by their first ticks */
    Map<Long, FrozenImage> run(KeyframeTrack timeline, NavigableMap<Long, CopiedStates> copies) {
        KeyframeTrack track = new KeyframeTrack();
        try {
            track.addAll(timeline, moment -> moment.tick() < copies.firstKey());
            copies.forEach((from, copy) ->
                    track.addAll(((KeyframeCopy) copy).track, moment -> from.equals(copies.floorKey(moment.tick()))));
            return kernel.resimulation().discard(() -> {
                new KeyframeRun(kernel, line, track, line.recordOf(first), this).run();
                return images;
            });
        } finally {
            track.clear();
        }
    }

    @Override
    public Moment end() {
        return line.recordOf(last);
    }

    @Override
    public void at(Moment moment, boolean record) {
        if (record && moment.tick() >= first && moment.tick() <= last) {
            FrozenImage image = kernel.engine().keyframe();
            bytes += images.isEmpty()
                    ? 0
                    : image.bytesApartFrom(images.lastEntry().getValue());
            images.put(moment.tick(), image);
            last = bytes > MOST_BYTES ? Math.max(wanted, moment.tick()) : last;
        }
    }
}
