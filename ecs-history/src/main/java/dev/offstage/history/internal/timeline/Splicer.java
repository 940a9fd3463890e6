package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.history.internal.keyframe.KeyframeCopy;
import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.log.DenseCopy;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImage;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies a range of ticks out of the simulation's timeline, and replaces the timeline's end with such a copy. */
final class Splicer {
    private final StateEngine engine;
    private final Line line;
    private final Cursor cursor;
    private final DenseWindow window;
    private final @Nullable Keyframes keyframes;
    private final PackedImages packed;
    private final List<SideLog> logs;
    private final long capacity;
    /** Whether undo has to outlive its ticks. If only the bytes bound those, the bytes may take undo points along. */
    private final boolean outlivesTicks;

    Splicer(
            StateEngine engine,
            Line line,
            Cursor cursor,
            DenseWindow window,
            @Nullable Keyframes keyframes,
            PackedImages packed,
            List<SideLog> logs,
            long capacity,
            boolean outlivesTicks) {
        this.engine = engine;
        this.line = line;
        this.cursor = cursor;
        this.window = window;
        this.keyframes = keyframes;
        this.packed = packed;
        this.logs = logs;
        this.capacity = capacity;
        this.outlivesTicks = outlivesTicks;
    }

    /**
     * The cursor's tick as the world has it now. The caller releases its states.
     *
     * @param image of the world, with all edits noted; null will do if {@link #sparesImage}
     */
    CopiedTicks copyWorld(@Nullable FrozenImage image) {
        CopiedStates states = keyframes != null
                ? keyframes.copies().copyWorld(image, outlivesTicks)
                : new DenseCopy(packed.add(requireNonNull(image)));
        if (states.first() != null) {
            packed.packSome(Integer.MAX_VALUE);
        }
        return copy(
                ticksBetween(line.cursor(), line.cursor()),
                line.here().head(),
                line.here().head(),
                line.here().head(),
                states);
    }

    /**
     * The ticks from a kept one to the newest. The caller releases their states.
     *
     * @param undone the moment that an undo is going back to, if the copy is for its redo
     */
    CopiedTicks copyFrom(long tick, @Nullable Moment undone) {
        Moment fork = undone != null && undone.tick() == tick && line.contains(undone) ? undone : null;
        Ticks run = ticksBetween(tick, line.ticks().newest());
        CopiedStates states = keyframes != null
                ? keyframes.copies().copyFrom(tick, fork, undone != null && outlivesTicks)
                : window.copy(run, packed);
        return copy(
                run,
                line.path().at(tick),
                fork == null ? null : fork.head(),
                line.path().at(run.newest()),
                states);
    }

    /** Whether an undo point should do without an image: one can be resimulated, and would take long to make. */
    boolean sparesImage() {
        return keyframes != null && !outlivesTicks && keyframes.copies().isWorldLarge();
    }

    /** Returns the action that makes the events which wait for a record what they are now. */
    Runnable rememberUnrecordedEvents() {
        List<Runnable> actions = logs.stream().map(SideLog::setAside).collect(toList());
        actions.forEach(Runnable::run);
        return () -> actions.forEach(Runnable::run);
    }

    /** With keyframes: grows with every tick, and with every edit that has written or marked anything. */
    long changes() {
        return keyframes == null ? 0 : keyframes.copies().changes();
    }

    private Ticks ticksBetween(long from, long to) {
        Ticks run = new Ticks();
        run.addAll(line.ticks(), line.indexOf(from), line.indexOf(to) + 1);
        return run;
    }

    /** @param shared the last entry of the input that the line will go on counting, if that is on the first tick */
    @SuppressWarnings("ReferenceEquality")
    private CopiedTicks copy(
            Ticks run, InputEntry first, @Nullable InputEntry shared, InputEntry head, CopiedStates states) {
        Map<SideLog, SideLog.Copy> copies = new HashMap<>(2);
        logs.forEach(log -> copies.put(log, log.copy(run.oldest(), run.newest())));
        long inputBytes = 0;
        for (InputEntry entry = head;
                entry != null && entry != shared && entry.tick() >= run.oldest();
                entry = entry.parent()) {
            inputBytes += entry.bytes();
        }
        return new CopiedTicks(run, first.depth(), head, inputBytes, states, copies);
    }

    /**
     * Puts a copy in the place of the ticks from its first on, and the world at its last.
     *
     * <p>An entity that was born since two lines forked may have the very ids of another on the other line. So that the two
     * are not taken for one, the world goes by way of a moment that both lines have.
     *
     * @param fork such a moment, or null for the tick before the copy's first. It is the copy itself if that is the line's past
     * @param restart whether the copy, which has to be standalone then, takes the place of the whole line
     * @param replaced runs once the line has changed, even if writing the world then throws
     */
    @SuppressWarnings("ReferenceEquality")
    void replace(CopiedTicks copy, @Nullable CopiedTicks fork, boolean restart, Runnable replaced) {
        boolean direct = fork == copy || (fork != null && fork.end().equals(line.here()));
        PackedImage forkImage = direct || fork == null ? null : fork.states().first();
        if (forkImage != null) {
            write(line.recordOf(line.cursor()), false, () -> engine.restore(forkImage.unpack()));
        }
        boolean byWayOfPast = !direct && forkImage == null;
        Runnable arrive = () -> {
            splice(copy, restart);
            replaced.run();
            cursor.beginMove(copy.last());
            if (restart) {
                cursor.restarted(copy.first());
            }
        };
        if (keyframes != null) {
            keyframes
                    .copies()
                    .replace((KeyframeCopy) copy.states(), copy.first(), copy.end(), restart, byWayOfPast, arrive);
            cursor.endMove();
            keyframes.copies().fillAroundCursor();
            return;
        }
        if (byWayOfPast || (restart && forkImage == null)) {
            long tick = restart ? line.cursor() : line.ticks().beside(copy.first(), -1);
            window.restore(tick, () -> cursor.beginMove(tick));
        }
        if (restart) { // with the world as the first tick's record, which the copy then replaces
            window.open(capacity);
            window.append(copy.first());
        }
        window.replace((DenseCopy) copy.states(), copy.ticks(), arrive);
        cursor.endMove();
    }

    private void splice(CopiedTicks copy, boolean restart) {
        long from = restart ? Math.min(copy.first(), line.ticks().oldest()) : copy.first();
        if (restart) {
            line.clear();
        } else {
            line.ticks().keepFirst(line.indexOf(copy.first()));
        }
        line.ticks().addAll(copy.ticks(), 0, copy.ticks().size());
        line.path().follow(copy.head());
        line.path().endRecordAt(copy.first(), copy.firstDepth());
        logs.forEach(log -> log.replace(from, copy.last(), copy.sideLogs().get(log)));
    }

    /**
     * Takes back all that has been done to the world since a moment on the cursor's tick, and leaves the line alone.
     *
     * @param image of the world at that moment, or null if only the input has moved on
     * @param moved whether the world has been moved since that moment
     */
    void turnBack(@Nullable FrozenImage image, Moment moment, boolean moved, InputLog input) {
        write(moment, !moved, () -> {
            input.moveTo(moment.head());
            if (image != null) {
                engine.undo(engine.imageOf(image));
            }
            cursor.endMove();
        });
    }

    private void write(Moment moment, boolean retraceable, Runnable writing) {
        Runnable move = () -> {
            cursor.beginMove(line.cursor());
            writing.run();
        };
        if (keyframes != null) {
            keyframes.seeker().turnBackTo(moment, retraceable, move);
        } else {
            move.run();
        }
    }
}
