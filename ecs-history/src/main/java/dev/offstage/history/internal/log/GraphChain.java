package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.PatchPlayer;
import dev.offstage.core.internal.graph.PatchWriter;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.internal.codec.Bytes;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The history of a page's graphs. A change is the gap from the graph before, counted across the page, then the length
 * of its patch, and the patch. A value can be far larger than all that ever changes in it, so few strips have a keyframe.
 */
@SuppressWarnings("ReferenceEquality")
final class GraphChain extends StripChain {
    /** As much as the compressor looks back. */
    private static final int STRIP_BYTES = 32 << 10;

    /** There is a keyframe for each time that the patches come to so many times the heap of the graphs. */
    private static final int PATCHES_PER_KEYFRAME = 4;

    /** Room for the two numbers before a patch, and the slack of writing them. */
    private static final int HEADER = 18;

    /** By place in the page: the graphs that are being played. */
    private @Nullable Int2ObjectOpenHashMap<PatchPlayer> players;

    private long sinceKeyframe;

    GraphChain(PageLog log, UnpackedStrips unpacked) {
        super(log, unpacked);
    }

    /** Reads or writes patches, with their objects in a strip's dictionary. */
    private record Patches(Bytes bytes, StripObjects refs) implements PatchWriter.Output, PatchPlayer.Input {
        @Override
        public void unsigned(long number) {
            bytes.reserve(1);
            bytes.put(number);
        }

        @Override
        public void signed(long number) {
            unsigned(Bytes.zigzag(number));
        }

        @Override
        public int held(Object object) {
            return refs.held(object);
        }

        @Override
        public int droppedLeaf(Object leaf) {
            return refs.dropped(leaf, TableLog.LEAF);
        }

        @Override
        public int droppedOrigin(Object origin) {
            return refs.dropped(origin, TableLog.ORIGIN);
        }

        @Override
        public long unsigned() {
            return bytes.get();
        }

        @Override
        public long signed() {
            return Bytes.unzigzag(bytes.get());
        }

        @Override
        public @Nullable Object object(long number) {
            return refs.get(number);
        }
    }

    @Override
    boolean differs(Rows from, int row, Rows to, int toRow) {
        return !from.sameGraphs(row, to, toRow);
    }

    @Override
    int write(Bytes out, StripObjects refs, int previous, Rows from, int row, Rows to, int toRow) {
        int last = previous;
        for (int i = 0; i < to.graphWidth; i++) {
            Graph earlier = from.graph(row, i);
            Graph later = to.graph(toRow, i);
            int start = out.at;
            if (earlier != later && new PatchWriter(new Patches(out, refs)).write(earlier, later)) {
                int place = row * to.graphWidth + i;
                putHeader(out, start, place - last - 1);
                last = place;
            }
        }
        return last;
    }

    private static void putHeader(Bytes out, int start, int gap) {
        int length = out.at - start;
        out.reserve(3);
        System.arraycopy(out.data, start, out.data, start + HEADER, length);
        out.at = start;
        out.put(gap);
        out.put(length);
        System.arraycopy(out.data, start + HEADER, out.data, out.at, length);
        out.at += length;
    }

    @Override
    long wantedStripBytes(long share) {
        Strip strip = requireNonNull(last());
        return STRIP_BYTES + strip.unpackedBytes - strip.length + strip.refs.bytes();
    }

    @Override
    @Nullable
    Bytes keyframe(Strip strip, long room) {
        sinceKeyframe += strip.length;
        if (sinceKeyframe < PATCHES_PER_KEYFRAME * log.graphBytes || log.graphBytes > room / 8) {
            return null;
        }
        sinceKeyframe = 0;
        Bytes out = new Bytes(64);
        Rows none = new Rows(log.table.image.table, 0);
        for (int row = 0, previous = -1; row < log.page.capacity(); row++) {
            previous = write(out, strip.refs, previous, none, row, log.page, row);
        }
        return out;
    }

    @Override
    void loadKeyframe(Strip strip, Rows rows, long[] touched, Consumer<Rows> playOn) {
        for (int place = 0; place < rows.graphs.length; place++) {
            if (rows.graphs[place] != null) {
                players().put(place, new PatchPlayer(null));
            }
        }
        play(requireNonNull(strip.keyframe), 0, strip.keyframeLength, true, rows, strip.refs, touched);
        playOn.accept(rows);
        players().keySet().forEach(place -> touch(place / rows.graphWidth, touched));
    }

    private Int2ObjectOpenHashMap<PatchPlayer> players() {
        if (players == null) {
            players = new Int2ObjectOpenHashMap<>();
        }
        return players;
    }

    private static void touch(int row, long[] touched) {
        touched[row >> 6] |= 1L << row;
    }

    @Override
    void play(byte[] data, int start, int end, boolean forward, Rows rows, StripObjects refs, long[] touched) {
        Patches in = new Patches(new Bytes(data, start), refs);
        for (int place = -1; in.bytes().at < end; ) {
            place += (int) in.unsigned() + 1;
            in.unsigned();
            int row = place / rows.graphWidth;
            PatchPlayer player = players().get(place);
            if (player == null) {
                rows.ensureRow(row);
                player = new PatchPlayer(rows.graphs[place]);
                players().put(place, player);
            }
            player.play(in, forward);
            touch(row, touched);
        }
    }

    @Override
    void endPlay(Rows rows) {
        players().int2ObjectEntrySet().fastForEach(played -> {
            Graph earlier = rows.graphs[played.getIntKey()];
            Graph later = played.getValue().result();
            rows.graphs[played.getIntKey()] = later;
            if (rows == log.page) {
                log.graphBytes += (later == null ? 0 : later.bytes()) - (earlier == null ? 0 : earlier.bytes());
            }
        });
        players = null;
    }

    @Override
    boolean touches(byte[] data, int start, int end, int row, BitSet columns) {
        Rows page = log.page;
        Bytes in = new Bytes(data, start);
        for (int place = -1; in.at < end && place / page.graphWidth <= row; ) {
            place += (int) in.get() + 1;
            int length = (int) in.get();
            in.at += length;
            if (place / page.graphWidth == row
                    && columns.get(page.bitWidth + page.refWidth + place % page.graphWidth)) {
                return true;
            }
        }
        return false;
    }

    @Override
    StripPacking packing(Strip strip) {
        return DeflatedStrips.packing(strip);
    }

    @Override
    StripPacking unpacking(Strip strip) {
        return DeflatedStrips.unpacking(strip);
    }
}
