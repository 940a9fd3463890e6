package dev.offstage.history.internal.log;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.codec.PageDelta;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A page of packed images: a base, and how it differs from that. Images in which the page is the same share one. */
final class PackedPage {
    private static final int OWN_BYTES =
            HeapSizes.ofInstances(PackedPage.class, WeakReference.class) + HeapSizes.REFERENCE;
    private static final int BASE_BYTES = HeapSizes.ofInstance(Base.class);

    /** A base is replaced once the deltas from it have taken this many times its own heap. */
    private static final int DELTAS_PER_BASE = 8;

    /** An earlier state of the page, unpacked, that many packed pages refer to. */
    static final class Base {
        final Rows rows;
        private final long ownBytes;

        /** Heap bytes of all the deltas that were made from it. */
        private long deltaBytes;

        /** Heap bytes of the objects that it keeps alive although the state has let go of them. */
        private long lostBytes;

        private int holders;

        Base(Rows rows) {
            this.rows = rows;
            long bytes = BASE_BYTES + rows.bytes();
            for (int row = 0; rows.graphWidth > 0 && row < rows.capacity(); row++) {
                bytes += rows.graphBytes(row);
            }
            ownBytes = bytes;
        }

        /** False once a new base would cost little beside the deltas, or would hold the game's new objects for free. */
        boolean isWorthKeepingFor(PageDelta delta) {
            deltaBytes += delta.bytes();
            return delta.gainedBytes <= ownBytes / 2 && deltaBytes <= DELTAS_PER_BASE * ownBytes;
        }

        /** Takes note of a later state of the page, and returns the bytes that this adds. */
        long noteLoss(PageDelta delta) {
            long added = Math.max(0, delta.lostBytes - lostBytes);
            lostBytes += added;
            return added;
        }
    }

    final Base base;
    final @Nullable PageDelta delta;

    /** The page that it was last seen as. Frozen images share a page for as long as it does not change. */
    WeakReference<Rows> source;

    private int holders;

    PackedPage(Base base, @Nullable PageDelta delta, Rows source) {
        this.base = base;
        this.delta = delta;
        this.source = new WeakReference<>(source);
    }

    /** Not to be written to. */
    Rows unpack() {
        if (delta == null) {
            return base.rows;
        }
        Rows rows = base.rows.copy();
        delta.play(rows);
        return rows;
    }

    boolean isHeld() {
        return holders > 0;
    }

    boolean isShared() {
        return holders > 1;
    }

    /** Returns the bytes that this adds. */
    long hold() {
        return holders++ > 0 ? 0 : ownBytes() + (base.holders++ > 0 ? 0 : base.ownBytes + base.lostBytes);
    }

    /** Returns the bytes that this frees. */
    long release() {
        return --holders > 0 ? 0 : ownBytes() + (--base.holders > 0 ? 0 : base.ownBytes + base.lostBytes);
    }

    private long ownBytes() {
        return OWN_BYTES + (delta == null ? 0 : delta.bytes());
    }
}
