package dev.offstage.history.internal.keyframe;

import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.timeline.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records the window and the side logs, and leaves keyframes in a long stretch for the runs that will follow. */
final class WindowFill implements KeyframeRun.Visitor {
    /** A window to fill: the kept ticks that it should have, and among those the ones that it must have. */
    record Wish(Window window, long from, long neededFrom, long neededTo, long maxBytes) {}

    private final Recording recording;
    private final KeyframeTrack journal;
    private final long first;
    private final @Nullable Wish wish;
    private final List<SideLog> logs;
    private KeyframeTrack found = new KeyframeTrack();
    private long spacing;
    private long last;
    private long workAtKeyframe = Long.MIN_VALUE;

    WindowFill(
            Recording recording,
            KeyframeTrack journal,
            long first,
            long last,
            List<SideLog> logs,
            @Nullable Wish wish) {
        this.recording = recording;
        this.journal = journal;
        this.first = first;
        this.last = last;
        this.logs = logs;
        this.wish = wish;
    }

    /**
     * Runs, and keeps what was logged once that is confirmed.
     *
     * @param keyframes gets those that it leaves
     * @param least the work between two of them
     */
    void run(KeyframeTrack keyframes, long least) {
        found = keyframes;
        spacing = least;
        new KeyframeRun(recording, journal, Moment.ofRecord(recording, first), this).run();
        logs.forEach(log -> log.confirm(first + 1, last));
    }

    @Override
    public Moment end() {
        return Moment.ofRecord(recording, last);
    }

    @Override
    public void at(Moment place, boolean record) {
        long tick = place.tick();
        if (!record || tick > last) {
            return;
        }
        if (wish != null && tick >= wish.from) {
            recording.entities().settle();
            if (tick == wish.from) {
                wish.window.open(tick, wish.maxBytes);
            } else {
                wish.window.stage();
                wish.window.add(tick);
            }
            last = wish.window.fit(wish.maxBytes, wish.neededFrom) || tick < wish.neededTo ? last : tick;
        }
        for (SideLog log : logs) {
            log.endAgain(tick);
            if (tick >= first && tick < last) {
                log.beginAgain(recording.ticks().beside(tick, 1));
            }
        }
        layKeyframe(place);
    }

    /** They lie the closer together the nearer they are to the range, and at both of its ends. */
    private void layKeyframe(Moment place) {
        if (place.tick() > first && place.tick() < last) {
            return;
        }
        int before = journal.floor(place);
        long work = journal.workAt(place);
        long since = work - Math.max(workAtKeyframe, journal.get(before).work());
        long toRange = Math.max(0, journal.workAt(Moment.ofRecord(recording, first)) - work);
        long toNext = journal.get(Math.min(before + 1, journal.size() - 1)).work() - work;
        if (Math.min(since, toNext) >= spacing && since >= toRange) {
            found.add(Keyframe.shortcut(recording, place, recording.engine().freeze(), work));
            workAtKeyframe = work;
        }
    }

    @Override
    public void leaps() {
        logs.forEach(SideLog::cancelAgain);
    }
}
