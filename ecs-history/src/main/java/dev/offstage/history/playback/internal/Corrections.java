package dev.offstage.history.playback.internal;

import dev.offstage.history.playback.internal.HeardEvents.Entry;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a listener has to be told when ticks that it has passed are recorded again.
 *
 * <p>An event is the same as one before if its tick, channel, kind, role, value and subject are, so an explosion that has
 * moved by a pixel is not heard twice. A subject that was created in the corrected ticks may have had another id before,
 * so it can stand for any.
 */
final class Corrections {
    /** An event that is new, or that was heard and no longer happens. */
    record Correction(Entry event, boolean withdrawn) {}

    /** An event that the listener has passed, and that is no longer in the store. It may not have heard it. */
    private record Passed(Entry event, @Nullable Entry asHeard) {}

    /** What has to agree besides the columns that always have to. The surest come first. */
    private enum Match {
        SUBJECT_AND_PLACE(true, true),
        PLACE(false, true),
        SUBJECT(true, false),
        NEITHER(false, false);

        final boolean subject;
        final boolean place;

        Match(boolean subject, boolean place) {
            this.subject = subject;
            this.place = place;
        }

        IntList keyOf(Entry event) {
            int[] cells = event.batch().row(event.row());
            cells[EventBatch.SUBJECT] *= subject ? 1 : 0;
            for (int column = EventBatch.X; column <= EventBatch.Z && !place; column++) {
                cells[column] = 0;
            }
            IntList key = new IntArrayList(cells);
            key.add((int) event.batch().tick);
            return key;
        }
    }

    private static final long NONE = Long.MAX_VALUE;

    private final EventStore store;
    private final HeardEvents heard;

    /** Those after {@link #cutAt}. */
    private final List<Passed> passed = new ArrayList<>();

    private final Deque<Correction> untold = new ArrayDeque<>();
    private final IntSet newSubjects = new IntOpenHashSet();
    private long firstNewStableId = NONE;
    private long cutAt = NONE;

    Corrections(EventStore store, HeardEvents heard) {
        this.store = store;
        this.heard = heard;
    }

    /** The world has been taken back to where this is the next stable id. */
    void wentBack(long nextStableId) {
        firstNewStableId = Math.min(firstNewStableId, nextStableId);
    }

    /** An event is being logged for a tick that is resimulated. */
    void logged(int subject, long stableId) {
        if (stableId >= firstNewStableId) {
            newSubjects.add(subject);
        }
    }

    /** Remembers what has been passed of the ticks after {@code cut}: up to {@code rows} events of {@code tick}. */
    void beforeCut(long cut, long tick, int rows) {
        Set<Correction> waiting = new HashSet<>(untold);
        for (int i = store.after(cut), end = store.after(Math.min(cutAt, tick)); i < end; i++) {
            EventBatch batch = store.get(i);
            for (int row = 0; row < (batch.tick == tick ? Math.min(rows, batch.size) : batch.size); row++) {
                Entry event = new Entry(batch, row);
                if (!waiting.contains(new Correction(event, false))) {
                    passed.add(new Passed(event, heard.asHeard(event)));
                }
            }
        }
        cutAt = cut < tick ? Math.min(cutAt, cut) : cutAt;
    }

    /** The events after this tick are gone from the store. */
    void cutAfter(long tick) {
        heard.cutAfter(tick);
        untold.removeIf(it -> !it.withdrawn && it.event.batch().tick > tick);
    }

    /** Compares what was passed with what the store has now, up to a tick. Returns whether any tick had been cut. */
    boolean compareUpTo(long tick) {
        if (cutAt == NONE) {
            forgetCut();
            return false;
        }
        passed.sort(Comparator.comparingLong(old -> old.event.batch().tick));
        List<Entry> fresh = new ArrayList<>();
        for (int i = store.after(cutAt), end = store.after(tick); i < end; i++) {
            for (int row = 0; row < store.get(i).size; row++) {
                fresh.add(new Entry(store.get(i), row));
            }
        }
        for (Match match : Match.values()) {
            fresh = pairOff(fresh, match);
        }
        for (int i = passed.size() - 1; i >= 0; i--) {
            Entry asHeard = passed.get(i).asHeard;
            if (asHeard != null) {
                untold.add(new Correction(asHeard, true));
            }
        }
        fresh.forEach(event -> untold.add(new Correction(event, false)));
        forgetCut();
        return true;
    }

    /** Removes the passed events that match a new one, and returns the new ones that match none. */
    private List<Entry> pairOff(List<Entry> fresh, Match match) {
        Map<IntList, Queue<Passed>> candidates = new HashMap<>();
        passed.forEach(old -> candidates
                .computeIfAbsent(match.keyOf(old.event), unused -> new ArrayDeque<>())
                .add(old));
        Set<Passed> paired = new HashSet<>();
        List<Entry> left = new ArrayList<>();
        for (Entry event : fresh) {
            boolean eligible = match.subject || newSubjects.contains(event.get(EventBatch.SUBJECT));
            Queue<Passed> alike = eligible ? candidates.get(match.keyOf(event)) : null;
            Passed old = alike == null ? null : alike.poll();
            if (old == null) {
                left.add(event);
            } else {
                paired.add(old);
                if (old.asHeard != null) {
                    heard.carryOver(event, old.asHeard);
                }
            }
        }
        passed.removeIf(paired::contains);
        return left;
    }

    void forgetCut() {
        passed.clear();
        newSubjects.clear();
        firstNewStableId = NONE;
        cutAt = NONE;
    }

    /** Takes the next: the withdrawn events, latest first, and then the new ones in order. */
    @Nullable
    Correction next() {
        return untold.poll();
    }
}
