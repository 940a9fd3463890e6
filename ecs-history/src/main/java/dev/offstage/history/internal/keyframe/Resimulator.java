package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.SideLog;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Resimulates kept ticks: for a keyframe, for the window, or for forgotten events. A run that fails keeps nothing. */
final class Resimulator {
    private final Kernel kernel;
    private final StateEngine engine;
    private final Line line;
    private final KeyframeTrack track;
    private final LiveRecorder live;
    private final DenseWindow window;
    private final PackedImages packed;
    private final KeyframeSpacing spacing;
    private LongFunction<@Nullable FrozenImage> partOfRecord = tick -> null;

    Resimulator(
            Kernel kernel,
            Line line,
            KeyframeTrack track,
            LiveRecorder live,
            DenseWindow window,
            PackedImages packed,
            KeyframeSpacing spacing) {
        this.kernel = kernel;
        this.line = line;
        this.track = track;
        this.live = live;
        this.window = window;
        this.packed = packed;
        this.spacing = spacing;

        engine = kernel.engine();
    }

    /** Says where to find a part of a tick's record, for a run that has no keyframe to be compared with. */
    void compareUnsealedWith(LongFunction<@Nullable FrozenImage> parts) {
        partOfRecord = parts;
    }

    /** Seals the line before the world leaves for a tick, unless that is too late anyway and no run to there needs it. */
    void sealBeforeMoveTo(long tick) {
        boolean atPresent = !engine.isTorn(kernel.entities().allocator().main())
                && line.cursor() == line.ticks().newest();
        if (atPresent
                || window.has(line.ticks().newest())
                || !line.recordOf(tick).isBefore(track.last().moment())) {
            seal();
        }
    }

    /** Makes sure that the newest record has a keyframe, for runs to end at. */
    void seal() {
        long newest = line.ticks().newest();
        Moment tip = line.recordOf(newest);
        if (track.at(tip) != null) {
            return;
        }
        long work = track.last().work()
                + spacing.ofTicks(newest - track.last().moment().tick());
        if (window.has(newest)) {
            track.add(Keyframe.shortcut(tip, packed.add(window.freeze(newest)), work));
            return;
        }
        live.noteEdits();
        Moment here = line.here();
        boolean whole = live.isRepeatable()
                && line.cursor() == newest
                && !line.hasMoveFailed()
                && !isInBrokenTick()
                && !engine.isTorn(kernel.entities().allocator().main());
        if (whole && here.equals(tip)) {
            track.add(keyframeOfWorld(work));
            return;
        }
        // The world has gone on unrecorded, and is all that a run to the record can be compared with.
        KeyframeTrack longer = new KeyframeTrack().addAll(track, moment -> true).addAll(live.pending, moment -> whole);
        try {
            if (whole) {
                longer.add(keyframeOfWorld(work));
                line.path().follow(here.head());
            }
            FrozenImage state = runTo(tip, longer);
            FrozenImage part = whole ? null : partOfRecord.apply(newest);
            if (part != null) {
                DesyncCheck.refuseInPart(
                        engine.model(), part, state, track.last().moment().tick(), newest);
            }
            track.add(Keyframe.shortcut(tip, packed.add(state), work));
        } finally {
            line.path().follow(tip.head());
            longer.clear();
        }
    }

    private boolean isInBrokenTick() {
        return line.now() != line.cursor() && kernel.activity().hasLastTickThrown();
    }

    private Keyframe keyframeOfWorld(long work) {
        return Keyframe.shortcut(line.here(), packed.add(engine.keyframe()), work);
    }

    /** Makes sure of a keyframe at a moment of the line. */
    Keyframe keyframeAt(Moment moment) {
        if (track.at(moment) == null) {
            seal();
        }
        if (track.at(moment) == null) {
            track.add(Keyframe.shortcut(moment, packed.add(runTo(moment, track)), track.workAt(moment)));
        }
        return track.before(moment);
    }

    /** The state at a kept tick, which is not kept as a keyframe. The line has to be sealed. */
    FrozenImage stateAt(long tick) {
        KeyframeTrack laid = new KeyframeTrack();
        try {
            FrozenImage state = runTo(line.recordOf(tick), track, moment -> layKeyframe(moment, tick, laid));
            track.addAll(laid, moment -> true);
            return state;
        } finally {
            laid.clear();
        }
    }

    private FrozenImage runTo(Moment wanted, KeyframeTrack through) {
        return runTo(wanted, through, moment -> {});
    }

    private FrozenImage runTo(Moment wanted, KeyframeTrack through, Consumer<Moment> atRecordOnTheWay) {
        List<FrozenImage> found = new ArrayList<>(1);
        run(
                through,
                wanted,
                new KeyframeRun.Visitor() {
                    @Override
                    public Moment end() {
                        return wanted;
                    }

                    @Override
                    public void at(Moment moment, boolean record) {
                        if (moment.equals(wanted)) {
                            found.add(engine.keyframe());
                        }
                        if (record && !wanted.isBefore(moment)) {
                            atRecordOnTheWay.accept(moment);
                        }
                    }
                },
                () -> {});
        return found.get(0);
    }

    /**
     * Resimulates a range of kept ticks for the side logs that have forgotten some of them.
     *
     * @param request ticks to put in the window on the way. The range ends early if that gets full
     */
    void fill(long from, long to, List<SideLog> logs, WindowFill.@Nullable Request request) {
        sealBeforeMoveTo(to);
        long forgotten = SideLog.firstForgotten(logs, from, to);
        long first = Math.min(
                request == null ? to : request.from(),
                forgotten > to ? to : line.ticks().beside(forgotten - 1, 0));
        KeyframeTrack laid = new KeyframeTrack();
        WindowFill fill = new WindowFill(
                kernel.entities(),
                line,
                first,
                to,
                forgotten <= to ? logs : List.of(),
                request,
                moment -> layKeyframe(moment, first, laid));
        boolean finished = false;
        try {
            run(track, line.recordOf(first), fill, fill::confirm);
            track.addAll(laid, moment -> true);
            finished = true;
        } finally {
            laid.clear();
            if (!finished && request != null) {
                request.discard();
            }
        }
    }

    /** Leaves keyframes in a long gap for the runs that will follow: the nearer to a tick, the closer together. */
    private void layKeyframe(Moment moment, long tick, KeyframeTrack laid) {
        int before = track.floor(moment);
        long work = track.workAt(moment);
        long since = work
                - Math.max(
                        laid.size() == 0 ? Long.MIN_VALUE : laid.last().work(),
                        track.get(before).work());
        long toTick = Math.max(0, track.workAt(line.recordOf(tick)) - work);
        long toNext = track.get(Math.min(before + 1, track.size() - 1)).work() - work;
        if (Math.min(since, toNext) >= spacing.betweenKeyframes() && since >= toTick) {
            laid.add(keyframeOfWorld(work));
        }
    }

    private void run(KeyframeTrack through, Moment start, KeyframeRun.Visitor visitor, Runnable confirmed) {
        kernel.resimulation().discardBeforeMove(() -> {
            new KeyframeRun(kernel, line, through, start, visitor).run();
            confirmed.run();
        });
    }
}
