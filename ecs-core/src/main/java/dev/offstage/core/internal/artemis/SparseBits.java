package dev.offstage.core.internal.artemis;

import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.ids.SparseIds;

/**
 * Stands in for the private bit sets in which Artemis gathers a flush's changes. Artemis scans each of those from end to
 * end several times per flush, so a tick costs more for every idle entity. This one knows where its few bits are.
 *
 * <p>It has storage of its own, and implements only what Artemis and {@link ArtemisHooks} call on those sets.
 */
class SparseBits extends BitVector {
    private final SparseIds ids = new SparseIds();

    @Override
    public final boolean get(int index) {
        return ids.contains(index);
    }

    @Override
    public boolean unsafeGet(int index) {
        return get(index);
    }

    @Override
    public void unsafeSet(int index) {
        ids.add(index);
    }

    @Override
    public final void unsafeClear(int index) {
        ids.remove(index);
    }

    @Override
    public boolean isEmpty() {
        return ids.size() == 0;
    }

    @Override
    public final void clear() {
        ids.clear();
    }

    @Override
    public IntBag toIntBag(IntBag out) {
        return list(out, 1);
    }

    /** Sets a bit unnoticed by a subclass, and returns whether it was clear. */
    final boolean add(int index) {
        return ids.add(index);
    }

    /** Lists the bits in order, at every {@code stride}th place of the bag. */
    final IntBag list(IntBag out, int stride) {
        out.ensureCapacity(ids.size() * stride);
        out.setSize(ids.size() * stride);
        ids.list(out.getData(), stride);
        return out;
    }
}
