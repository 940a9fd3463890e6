package dev.offstage.history.internal.memory;

import dev.offstage.OffstageException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Adds up the heap that one timeline's stores hold, and has them free some when that is over the limit. */
public final class Budget {
    /** What a history takes before it holds anything. */
    private static final long FIXED_BYTES = 96 << 10;
    /** One part in so many is added to what is counted, for the small things that are not. */
    private static final int MARGIN = 64;

    /** Something that holds heap for the timeline. */
    public interface Store {
        /** What it holds now. */
        long bytes();

        /** What it may come to hold before the next record, as the game seeks and asks, without what it can drop at will. */
        default long neededBytes() {
            return bytes();
        }
    }

    private final long maxBytes;
    private final List<Store> stores = new ArrayList<>();

    public Budget(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    public void add(Store store) {
        stores.add(store);
    }

    /** What the stores may hold together. */
    public long capacity() {
        return maxBytes - maxBytes / MARGIN - FIXED_BYTES;
    }

    /** The heap that the timeline holds: the stores', and what any history takes. */
    public long used() {
        long counted = FIXED_BYTES;
        for (int i = 0; i < stores.size(); i++) {
            counted += stores.get(i).bytes();
        }
        return counted + counted / MARGIN;
    }

    /** What the stores' needs leave of the capacity. It is negative when they need too much. */
    public long spare() {
        long spare = capacity();
        for (int i = 0; i < stores.size(); i++) {
            spare -= stores.get(i).neededBytes();
        }
        return spare;
    }

    /**
     * Frees heap until the stores' needs fit, or nothing helps.
     *
     * @param remedies the mildest first. Each frees a little, or returns false, and is used only if all before it did that
     */
    public void fit(List<BooleanSupplier> remedies) {
        for (int next = 0; next < remedies.size() && spare() < 0; ) {
            next = remedies.get(next).getAsBoolean() ? 0 : next + 1;
        }
    }

    /** Returns the refusal of a world that needs this much, and of which this field takes the most. */
    public OffstageException tooSmallFor(long content, String largest) {
        long needed = FIXED_BYTES + content;
        return new OffstageException("History's budget of " + maxBytes + " bytes cannot hold one keyframe of this"
                + " world. Raise maxBytes to " + (needed + needed / 8)
                + " at the very least. The most room is taken by "
                + largest + ": if that need not rewind, mark it as derived or shared.");
    }
}
