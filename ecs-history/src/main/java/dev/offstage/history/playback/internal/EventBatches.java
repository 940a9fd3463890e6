package dev.offstage.history.playback.internal;

import static java.util.Objects.requireNonNull;

import dev.offstage.history.internal.ticks.BinarySearch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Batches of events in the order of their ticks. */
final class EventBatches {
    /** Those before {@link #first} are evicted. */
    private final List<@Nullable EventBatch> batches = new ArrayList<>();

    private int first;
    private long bytes;
    private long pinnedBytes;

    int size() {
        return batches.size() - first;
    }

    EventBatch get(int index) {
        return requireNonNull(batches.get(first + index));
    }

    /** The index of the first batch after a tick, or the size. */
    int after(long tick) {
        return BinarySearch.last(size(), index -> get(index).tick <= tick) + 1;
    }

    @Nullable
    EventBatch at(long tick) {
        int index = after(tick) - 1;
        return index >= 0 && get(index).tick == tick ? get(index) : null;
    }

    /** It has to be of a later tick than the others. */
    void add(EventBatch batch) {
        batches.add(batch);
        count(batch, 1);
    }

    /** Adds batches of any ticks that have none. */
    void merge(List<EventBatch> others) {
        if (!others.isEmpty()) {
            others.forEach(this::add);
            batches.subList(first, batches.size()).sort(Comparator.comparingLong(it -> requireNonNull(it).tick));
        }
    }

    void cutAfter(long tick) {
        while (size() > 0 && get(size() - 1).tick > tick) {
            count(requireNonNull(batches.remove(batches.size() - 1)), -1);
        }
    }

    void dropFirstWhile(Predicate<EventBatch> test) {
        while (size() > 0 && test.test(get(0))) {
            count(get(0), -1);
            batches.set(first++, null);
        }
        if (first > size()) {
            batches.subList(0, first).clear();
            first = 0;
        }
    }

    /** Drops those of some ticks, unless they are pinned. */
    void forget(LongPredicate ticks) {
        batches.subList(first, batches.size()).removeIf(it -> {
            EventBatch batch = requireNonNull(it);
            boolean goes = !batch.pinned && ticks.test(batch.tick);
            count(batch, goes ? -1 : 0);
            return goes;
        });
    }

    private void count(EventBatch batch, int times) {
        bytes += times * batch.bytes();
        pinnedBytes += batch.pinned ? times * batch.bytes() : 0;
    }

    long bytes() {
        return bytes;
    }

    long unpinnedBytes() {
        return bytes - pinnedBytes;
    }
}
