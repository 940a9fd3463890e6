package dev.offstage.history.internal.keyframe;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.history.internal.keyframe.WindowFill.Wish;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.CopiedTicks;
import dev.offstage.history.internal.timeline.Recording;
import dev.offstage.history.internal.timeline.States;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;

/** Keeps keyframes, runs the game again for the ticks between them, and is dense only for the stretch on show. */
public final class KeyframeStore implements States {
    // Each of these is a number of kept ticks.

    /** How far a window reaches ahead of a playhead that has played out of the last. */
    private static final int PLAYED = 256;

    /** How far it reaches either side of a seek. */
    private static final int SOUGHT = 8;

    /** A move within this is playing, and a question within {@link #NEAR} is about what is on show. */
    private static final int STEP = 64;

    private static final int NEAR = 1200;

    /** For how long live ticks are added to the window after it was last used. */
    private static final int LINGER = 256;

    private final Recording recording;
    private final KeyframeTrack journal = new KeyframeTrack();
    private final LiveRecorder live;
    private final Window window;
    private final Resimulator reruns;
    private final KeyframeBudget budget;

    private boolean sampled;
    private int lingering;
    private boolean extending;
    private int detours;

    /** @param keyframeTicks the ticks between keyframes, or 0 to space them by time */
    public KeyframeStore(Recording recording, long keyframeTicks) {
        this.recording = recording;
        KeyframeSpacing spacing = new KeyframeSpacing(keyframeTicks);
        live = new LiveRecorder(recording, journal, spacing);
        window = new Window(recording);
        reruns = new Resimulator(recording, journal, live, window, spacing);
        budget = new KeyframeBudget(recording, journal, live);
    }

    private Ticks ticks() {
        return recording.ticks();
    }

    @Override
    public void prepareRecord(long tick) {
        live.prepareRecord();
        budget.requireRoom();
        extending = (sampled || lingering > 0) && ticks().size() > 0 && window.isAt(recording.cursor());
        if (extending) {
            window.stage();
        }
    }

    @Override
    public void record(long previous, long tick, boolean first) {
        live.commit();
        lingering = Math.max(0, lingering - 1);
        if (extending) {
            window.add(tick);
        } else if (sampled) {
            window.open(tick, budget.forWindow());
        } else {
            window.close();
        }
    }

    @Override
    public void restore(long tick, boolean quiet, Runnable arrive) {
        Moment place = Moment.ofRecord(recording, tick);
        Runnable leave = () -> {
            live.leaveFor(place);
            arrive.run();
        };
        long distance = ticks().floor(tick) - (long) ticks().floor(recording.cursor());
        boolean playing = distance != 0 && Math.abs(distance) <= STEP;
        boolean ready = isOnShow(tick);
        if (!ready) {
            reruns.seal();
        }
        Keyframe keyframe = ready || playing || needsMoreThanState(tick) ? null : journal.at(place);
        if (keyframe != null) {
            reruns.passFork(reruns.isAstray());
            window.close();
            leave.run();
            recording.engine().restore(keyframe.image().unpack());
        } else {
            if (!ready) {
                show(tick, playing && distance < 0 ? PLAYED : SOUGHT, playing && distance > 0 ? PLAYED : SOUGHT, false);
            }
            window.restore(tick, quiet && ready, leave);
            lingering = LINGER;
        }
        live.arrived();
        if (!ready) {
            budget.thin();
            budget.thinAfterRun();
        }
    }

    private boolean isOnShow(long tick) {
        long from = lookBack(tick);
        return window.has(tick) && (!sampled || window.has(from)) && reruns.firstForgotten(from, tick) > tick;
    }

    private boolean needsMoreThanState(long tick) {
        return sampled || reruns.firstForgotten(lookBack(tick), tick) <= tick;
    }

    /** The first tick that samplers and effects read while the world is at this one. */
    private long lookBack(long tick) {
        double seconds = 0;
        for (int i = 0; i < recording.sideLogs().size(); i++) {
            seconds = Math.max(seconds, recording.sideLogs().get(i).lookBack());
        }
        return ticks().before(tick, seconds);
    }

    /** Fills the window around a tick. A few ticks on either side are not worth running to a further keyframe. */
    private void show(long tick, int back, int ahead, boolean comeBack) {
        long needed = sampled ? lookBack(tick) : tick;
        long from = ticks().beside(needed, -back);
        long to = ticks().beside(tick, ahead);
        if (back == SOUGHT) {
            Moment start = journal.get(journal.floor(Moment.ofRecord(recording, needed)))
                    .place();
            from = Math.max(from, Math.min(needed, ticks().beside(start.tick(), 1)));
        }
        int next = journal.floor(Moment.ofRecord(recording, tick)) + 1;
        if (ahead == SOUGHT && next < journal.size()) {
            to = Math.min(
                    to, Math.max(tick, ticks().beside(journal.get(next).place().tick(), -1)));
        }
        long events = sampled ? from : lookBack(from);
        reruns.fill(events, to, new Wish(window, from, needed, tick, budget.forWindow()), comeBack);
    }

    @Override
    public Rows page(Table table, int index, long tick) {
        if (!isAtHand(tick) && isNear(tick)) {
            read(tick, tick, tick);
        } else if (!isAtHand(tick)) {
            prepareReading(tick);
            Rows page = page(table, index, tick);
            endReading();
            return page;
        }
        if (window.has(tick)) {
            lingering = LINGER;
            return window.log().page(table, index, tick);
        }
        Rows page = journal.get(journal.floor(Moment.ofRecord(recording, tick)))
                .image()
                .page(table, index);
        return page != null ? page : new Rows(table, 0);
    }

    private boolean isNear(long tick) {
        return Math.abs(ticks().floor(tick) - ticks().floor(recording.cursor())) <= NEAR;
    }

    /** Fills the window for a question. Near the world's tick it spans that too, if it can, to serve the next frame. */
    private void read(long from, long neededTo, long to) {
        requireBetweenTicks(from);
        boolean near = isNear(from);
        long first = near ? Math.min(ticks().beside(from, -STEP), lookBack(recording.cursor())) : from;
        long last = near ? Math.max(to, recording.cursor()) : to;
        reruns.fill(last + 1, last, new Wish(window, first, from, neededTo, budget.forWindow()), true);
        budget.thinAfterRun();
    }

    @Override
    public void prepareReading(long... read) {
        if (Arrays.stream(read).allMatch(this::isAtHand)) {
            return;
        }
        requireBetweenTicks(read[0]);
        for (long tick : read) {
            if (!isAtHand(tick)) {
                reruns.keyframeAt(Moment.ofRecord(recording, tick), true);
            }
        }
        budget.thinAfterRun(read);
    }

    @Override
    public void endReading() {
        budget.thinAfterRun();
    }

    private boolean isAtHand(long tick) {
        return window.has(tick) || journal.at(Moment.ofRecord(recording, tick)) != null;
    }

    @Override
    public long[] changes(Table table, int entity, BitSet columns, long from, long to) {
        LongArrayList found = new LongArrayList();
        long end = ticks().beside(to, 0);
        for (long done = ticks().beside(from - 1, 0); done < end; done = Math.min(end, window.last())) {
            if (!window.has(done) || window.last() == done) {
                read(done, ticks().beside(done, 1), end);
            }
            lingering = LINGER;
            found.addElements(
                    found.size(), window.log().changes(table, entity, columns, done + 1, Math.min(end, window.last())));
        }
        return found.toLongArray();
    }

    @Override
    public void logAgain(long from, long to) {
        requireBetweenTicks(from);
        reruns.fill(from, ticks().contains(to) ? to : ticks().beside(to, 1), null, true);
        budget.thinAfterRun();
    }

    private void requireBetweenTicks(long tick) {
        Activity activity = recording.activity();
        if (detours > 0 || activity.isResimulating() || activity.isTicking() || activity.isRestoring()) {
            throw new OffstageException("Tick " + tick + " is not on show, and cannot be run again during a tick, a"
                    + " restore, a look-ahead or drawing. Ask about it from the game loop, or use history without"
                    + " runAgain().");
        }
    }

    @Override
    public Copy copyCursor() {
        return budget.branch(new KeyframeTrack());
    }

    @Override
    public Copy copyFrom(long tick) {
        reruns.seal();
        return budget.branch(new KeyframeTrack().addAll(journal, place -> place.tick() >= tick));
    }

    @Override
    public void replace(CopiedTicks stretch, Runnable arrive) {
        Moment end = new Moment(stretch.last(), stretch.head());
        KeyframeTrack own = ((KeyframeBudget.Branch) stretch.states()).journal;
        boolean ownPast = own.size() == 0;
        if (ownPast) {
            reruns.keyframeAt(end, false);
            journal.cut(end::isBefore);
        } else {
            journal.cut(place -> place.tick() >= stretch.first());
            journal.addAll(own, place -> true);
        }
        window.close();
        live.leaveFor(end);
        arrive.run();
        if (!ownPast) { // by way of their common past, because an entity born since may have another's ids
            Moment before = Moment.ofRecord(recording, ticks().beside(stretch.first(), -1));
            recording
                    .engine()
                    .restore(journal.get(journal.floor(before)).image().unpack());
        }
        recording.engine().restore(journal.last().image().unpack());
        live.arrived();
        if (needsMoreThanState(end.tick())) {
            show(end.tick(), SOUGHT, SOUGHT, true);
        }
    }

    @Override
    public void fit() {
        budget.fit(reruns::seal);
        if (window.has(recording.cursor())) {
            window.fit(budget.forWindow(), sampled ? lookBack(recording.cursor()) : recording.cursor());
        }
    }

    @Override
    public long evicted(long oldest) {
        journal.dropBefore(Moment.ofRecord(recording, oldest));
        window.dropBefore(oldest);
        return journal.get(0).place().tick() - 1;
    }

    @Override
    public void beforeDetour() {
        if (detours++ == 0) {
            live.catchUpIfPossible(false);
        }
    }

    @Override
    public void afterDetour() {
        if (--detours == 0) {
            live.reset();
        }
    }

    @Override
    public void expectSampling() {
        sampled = true;
    }

    @Override
    public long bytes() {
        return journal.bytes() + live.bytes() + window.bytes();
    }

    @Override
    public long bytes(Table table) {
        return window.has(window.last())
                ? window.log().changes.bytes(window.log().image.tableImage(table))
                : 0;
    }

    @Override
    public void clear() {
        journal.clear();
        live.clear();
        window.close();
        lingering = 0;
    }
}
