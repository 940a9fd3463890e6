package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Every strip of a log: what they weigh, and the closed ones in the order in which they are packed and evicted. */
final class StripStore {
    /** Strips this recent stay unpacked, so that a short rewind decodes nothing. */
    private static final int RECENT_TICKS = 128;

    /** Packing that is due goes on at this rate at least, in bytes of deltas per record. */
    private static final int LEAST_SLICE = 2048;

    private final Deque<Strip> closed = new ArrayDeque<>();
    private final Deque<Strip> unpacked = new ArrayDeque<>();
    private @Nullable Packer packer;
    private long bytes;
    private long unpackedBytes;
    private int open;

    long bytes() {
        return bytes;
    }

    int openStrips() {
        return open;
    }

    Strip open(PageLog pageLog, long tick) {
        pageLog.strips.add(new Strip(pageLog, tick));
        open++;
        return requireNonNull(pageLog.last());
    }

    void weigh(Strip strip) {
        long growth = strip.weigh();
        bytes += growth;
        strip.pageLog.bytes += growth;
    }

    void close(Strip strip) {
        strip.close(strip.pageLog.page);
        strip.pageLog.keyframeBytes = strip.keyframeLength;
        weigh(strip);
        open--;
        closed.addLast(strip);
        unpacked.addLast(strip);
        unpackedBytes += strip.weight();
    }

    /** Lets a page log's last strip grow again, or be cut. */
    Segments reopen(Strip strip) {
        Segments segments = strip.pageLog.segments(strip);
        if (!strip.isOpen()) {
            unshelve(strip, true);
            strip.keyframe = null;
            strip.packed = null;
            open++;
        }
        return segments;
    }

    /** Drops a page log's first or last strip. */
    void drop(Strip strip, boolean last) {
        strip.pageLog.strips.remove(last ? strip.pageLog.strips.size() - 1 : 0);
        bytes -= strip.weight();
        strip.pageLog.bytes -= strip.weight();
        if (strip.isOpen()) {
            open--;
        } else {
            unshelve(strip, last);
        }
    }

    private void unshelve(Strip strip, boolean recent) {
        remove(closed, strip, recent);
        if (strip.packed == null) {
            remove(unpacked, strip, recent);
            unpackedBytes -= strip.weight();
        }
        if (packer != null && packer.strip == strip) {
            packer = null;
        }
    }

    private static void remove(Deque<Strip> strips, Strip strip, boolean recent) {
        if (recent) {
            strips.removeLastOccurrence(strip);
        } else {
            strips.removeFirstOccurrence(strip);
        }
    }

    /** The closed strip that ends first. */
    @Nullable
    Strip oldest() {
        return closed.peekFirst();
    }

    /** Drops the closed strips that begin after the tick, and reopens those that span it. Newest first, so nothing is searched. */
    void dropClosedAfter(long tick) {
        while (!closed.isEmpty() && closed.getLast().lastTick > tick) {
            Strip strip = closed.getLast();
            if (strip.pageLog.last() != strip) {
                drop(requireNonNull(strip.pageLog.last()), true); // the open strip that follows it
            }
            if (strip.firstTick > tick) {
                drop(strip, true);
            } else {
                reopen(strip);
            }
        }
    }

    /** Packs a little more than was just recorded, so that packing keeps up and never takes a frame of its own. */
    void packSome(long recorded, long tick, long unpackedLimit) {
        long budget = recorded + recorded / 2 + LEAST_SLICE;
        while (budget > 0 && !unpacked.isEmpty()) {
            Strip strip = unpacked.getFirst();
            if (packer == null) {
                if (strip.lastTick > tick - RECENT_TICKS && unpackedBytes <= unpackedLimit) {
                    return;
                }
                packer = Packer.packing(strip);
                budget -= strip.keyframeLength / 2;
            }
            budget -= packer.pack(budget);
            long[] packed = packer.result();
            if (packed != null) {
                unpacked.removeFirst();
                unpackedBytes -= strip.weight();
                strip.packed = packed;
                strip.segments = null;
                weigh(strip);
                packer = null;
            }
        }
    }

    /** Heap bytes of the packing that is under way. */
    long workingBytes() {
        return packer == null ? 0 : 8 * packer.strip.pageLog.page.bytes() + packer.strip.weight() / 2;
    }
}
