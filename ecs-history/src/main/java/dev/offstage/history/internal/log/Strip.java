package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.codec.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The changes to one page over a range of ticks: one piece of a {@link StripChain}. It is open while it grows, then closed, as a rule with a keyframe of the page after its
 * last change, and later packed. It is evicted as a whole.
 */
final class Strip {
    /** A plain copy of the page's columns after so many segments. It shortens seeks until the strip is packed. */
    record Waypoint(int played, Rows columns) {}

    /** The most waypoints of a strip. They divide one of the wanted length evenly. */
    private static final int WAYPOINTS = 3;

    /** With its keyframe's header, and its places in the lists of its chain and of the store. */
    private static final long OWN_BYTES =
            HeapSizes.ofInstance(Strip.class) + HeapSizes.ARRAY_HEADER + 4L * HeapSizes.REFERENCE;

    private static final long WAYPOINT_BYTES = HeapSizes.ofInstance(Waypoint.class) + HeapSizes.ofList(0);

    final StripChain chain;
    final StripObjects refs;
    final long firstTick;
    long lastTick;

    /** The bytes of all changes before it in its chain, and of its own, as they are before packing. */
    final long start;

    int length;

    /** Null once packed, unless it has been unpacked for playing. */
    @Nullable
    Segments segments = new Segments(2, 16);

    /** Heap bytes of the segments, whether or not they are there. */
    long unpackedBytes;

    List<Waypoint> waypoints = List.of();
    byte @Nullable [] keyframe;
    int keyframeLength;

    /** In the form that its chain packs to. */
    @Nullable
    Object packed;

    long packedBytes;

    /** The most that the page's graphs weighed during it. */
    long peakGraphBytes;

    /** When it was last read, by the clock of {@link UnpackedStrips}. */
    long usedAt;

    private boolean open = true;

    /** What {@link #weigh} last said. */
    private long weight;

    Strip(StripChain chain, long firstTick, long start) {
        this.chain = chain;
        this.firstTick = firstTick;
        this.start = start;
        refs = new StripObjects(chain.log.table);
    }

    boolean isOpen() {
        return open;
    }

    /** Copies the columns if the strip has grown by another part of the length wanted, and by more than the copy takes. */
    boolean addWaypoint(long wantedLength) {
        Rows page = chain.log.page;
        int count = waypoints.size();
        if (count == WAYPOINTS || length < (count + 1) * Math.max(page.bytes(), wantedLength / (WAYPOINTS + 1))) {
            return false;
        }
        Rows columns = page.copy();
        Arrays.fill(columns.graphs, null);
        waypoints = new ArrayList<>(waypoints);
        waypoints.add(new Waypoint(requireNonNull(segments).count, columns));
        return true;
    }

    /** Keeps only the first segments. The strip is open. */
    void cut(int kept) {
        requireNonNull(segments).cut(kept);
        refs.cut(kept);
        waypoints = waypoints.stream().filter(it -> it.played() <= kept).collect(toList());
    }

    /** Lets go of what its packed form replaces. */
    void dropUnpacked() {
        segments = null;
        waypoints = List.of();
    }

    void close(@Nullable Bytes pageNow) {
        open = false;
        keyframe = pageNow == null ? null : pageNow.trimmed();
        keyframeLength = pageNow == null ? 0 : pageNow.at;
        requireNonNull(segments).trim();
        refs.seal();
    }

    /** Lets it grow again. It has to be unpacked. */
    void reopen() {
        open = true;
        keyframe = null;
        packed = null;
    }

    /** How much its heap bytes have grown since the last call. What is unpacked for playing is counted elsewhere. */
    long weigh() {
        if (packed == null) {
            length = requireNonNull(segments).bytes.at;
            unpackedBytes = segments.heapBytes();
        }
        long before = weight;
        weight = OWN_BYTES
                + refs.bytes()
                + (keyframe == null ? 0 : keyframe.length)
                + (packed != null ? packedBytes : unpackedBytes);
        for (int i = 0; i < waypoints.size(); i++) {
            weight += WAYPOINT_BYTES + waypoints.get(i).columns().bytes();
        }
        return weight - before;
    }

    /** The heap bytes that are compared with its limit, to decide when it closes. */
    long fill() {
        return unpackedBytes + refs.bytes() + refs.largeBytes();
    }

    long weight() {
        return weight;
    }
}
