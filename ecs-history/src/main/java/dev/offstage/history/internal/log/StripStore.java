package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Every strip of a log: what they weigh, and the closed ones in the order in which they are packed and evicted. */
final class StripStore {
    /** Strips this recent stay unpacked, so that a short rewind decodes nothing. */
    private static final int RECENT_TICKS = 128;

    /** Packing that is due goes on at this rate at least, in bytes of deltas per record. */
    private static final int LEAST_SLICE = 2048;

    private final Deque<Strip> closed = new ArrayDeque<>();
    private final Deque<Strip> unpacked = new ArrayDeque<>();
    private final UnpackedStrips unpackedAgain;
    private @Nullable StripPacking packing;
    private long bytes;
    private long unpackedBytes;
    private int open;
    private long peakGraphBytes;

    // Of packed strips: the sum of each chain's largest, unpacked, and the most that unpacking one takes besides.
    private long largestUnpacked;
    private long workingBytes;

    StripStore(UnpackedStrips unpackedAgain) {
        this.unpackedAgain = unpackedAgain;
    }

    /** Heap bytes of the strips, and of the packing that is under way. */
    long bytes() {
        return bytes + (packing == null ? 0 : packing.bytes());
    }

    /** The heap that stepping through packed history takes: one unpacked strip of each chain, and for some chains the next too. */
    long unpackingBytes() {
        return largestUnpacked == 0 ? 0 : largestUnpacked * 7 / 5 + workingBytes;
    }

    /** An upper bound on the heap of the image's graphs at any kept tick. */
    long peakGraphBytes() {
        return peakGraphBytes;
    }

    int openStrips() {
        return open;
    }

    /** The chain's last strip, or a new one if that is closed. */
    Strip openStrip(StripChain chain, long tick) {
        Strip last = chain.last();
        if (last != null && last.isOpen()) {
            return last;
        }
        Strip strip = new Strip(chain, tick, last == null ? 0 : last.start + last.length);
        chain.add(strip);
        open++;
        return strip;
    }

    /** Makes what has been written to an open strip the segment of a tick, and returns its length. */
    int endSegment(Strip strip, long tick) {
        Segments segments = requireNonNull(strip.segments);
        segments.end(tick);
        strip.refs.endSegment(segments.count);
        strip.lastTick = tick;
        weigh(strip);
        return segments.bytes.at - segments.offsets[segments.count - 1];
    }

    private void weigh(Strip strip) {
        long growth = strip.weigh();
        bytes += growth;
        strip.chain.bytes += growth;
    }

    /** Says what a page's graphs weighed before or after the changes that were just logged, whichever is more. */
    void notePeak(PageLog log, long graphBytes) {
        Strip strip = log.chains[log.chains.length - 1].last();
        if (strip != null) {
            strip.peakGraphBytes = Math.max(strip.peakGraphBytes, graphBytes);
        }
        setPeak(log, Math.max(log.peakGraphBytes, graphBytes));
    }

    private void setPeak(PageLog log, long graphBytes) {
        peakGraphBytes += graphBytes - log.peakGraphBytes;
        log.peakGraphBytes = graphBytes;
    }

    /** Closes an open strip that has outgrown its limit, and gives one of columns a waypoint if that is due and there is room to spare. */
    void checkLength(Strip strip, long limit, long room) {
        if (strip.fill() > limit) {
            close(strip, room);
        } else if (strip.chain instanceof ColumnChain && bytes < room / 2 && strip.addWaypoint(limit * 3 / 4)) {
            weigh(strip);
        }
    }

    private void close(Strip strip, long room) {
        strip.close(strip.chain.keyframe(strip, room));
        weigh(strip);
        open--;
        closed.addLast(strip);
        unpacked.addLast(strip);
        unpackedBytes += strip.weight();
    }

    /** Lets a chain's last strip grow again, or be cut. */
    Segments reopen(Strip strip) {
        Segments segments = strip.chain.segments(strip);
        if (!strip.isOpen()) {
            unshelve(strip, true);
            strip.reopen();
            open++;
        }
        return segments;
    }

    /** Drops a chain's first or last strip. */
    void drop(Strip strip, boolean last) {
        StripChain chain = strip.chain;
        chain.remove(last);
        bytes -= strip.weight();
        chain.bytes -= strip.weight();
        strip.refs.release();
        if (strip.isOpen()) {
            open--;
        } else {
            unshelve(strip, last);
        }
        if (chain instanceof GraphChain && strip.peakGraphBytes >= chain.log.peakGraphBytes) {
            setPeak(chain.log, Math.max(chain.log.graphBytes, most(chain, it -> it.peakGraphBytes)));
        }
        if (strip.packed != null && strip.unpackedBytes >= chain.largestUnpacked) {
            setLargest(chain, most(chain, it -> it.packed == null ? 0 : it.unpackedBytes));
        } else if (chain.strips.isEmpty()) {
            setLargest(chain, 0);
        }
    }

    private static long most(StripChain chain, ToLongFunction<Strip> measure) {
        long most = 0;
        for (int i = 0; i < chain.strips.size(); i++) {
            most = Math.max(most, measure.applyAsLong(chain.strips.get(i)));
        }
        return most;
    }

    private void setLargest(StripChain chain, long unpackedSize) {
        largestUnpacked += unpackedSize - chain.largestUnpacked;
        chain.largestUnpacked = unpackedSize;
    }

    private void unshelve(Strip strip, boolean recent) {
        remove(closed, strip, recent);
        if (strip.packed == null) {
            remove(unpacked, strip, recent);
            unpackedBytes -= strip.weight();
        } else {
            unpackedAgain.forget(strip);
        }
        if (packing != null && packing.strip == strip) {
            packing = null;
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

    /** Drops every change after a tick. */
    void cutAfter(long tick, List<StripChain> chains) {
        dropClosedAfter(tick);
        for (StripChain chain : chains) {
            Strip strip = chain.last();
            if (strip != null && strip.firstTick > tick) {
                drop(strip, true);
            } else if (strip != null && strip.lastTick > tick) {
                Segments segments = reopen(strip);
                strip.cut(segments.upTo(tick));
                strip.lastTick = segments.ticks[segments.count - 1];
                weigh(strip);
            }
        }
    }

    /** Drops the closed strips that begin after the tick, and reopens those that span it. Newest first, so nothing is searched. */
    private void dropClosedAfter(long tick) {
        while (!closed.isEmpty() && closed.getLast().lastTick > tick) {
            Strip strip = closed.getLast();
            if (strip.chain.last() != strip) {
                drop(requireNonNull(strip.chain.last()), true); // the open strip that follows it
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
            if (packing == null) {
                if (strip.lastTick > tick - RECENT_TICKS && unpackedBytes <= unpackedLimit) {
                    return;
                }
                packing = strip.chain.packing(strip);
                budget -= strip.keyframeLength / 2;
            }
            long left = packing.left;
            boolean done = packing.advance(budget);
            budget -= Math.max(1, left - packing.left);
            if (done) {
                unpacked.removeFirst();
                unpackedBytes -= strip.weight();
                strip.dropUnpacked();
                weigh(strip);
                setLargest(strip.chain, Math.max(strip.chain.largestUnpacked, strip.unpackedBytes));
                workingBytes = Math.max(workingBytes, Packer.workingBytes(strip.chain.log.page));
                packing = null;
            }
        }
    }
}
