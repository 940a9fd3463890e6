package dev.offstage.core.internal.table;

import org.jspecify.annotations.Nullable;

/**
 * Writes a row into the caller's object. A small value that the object's constructor did not make may be anyone's, such
 * as a colour constant, so a new one takes its place; that one is reused for as long as the caller passes the same object.
 */
@SuppressWarnings("ReferenceEquality")
public final class RowCopier {
    private final Schema schema;
    private final Slot[] slots;

    /** By slot: a value that is known to be the last object's own. */
    private final @Nullable Object[] own;

    private @Nullable Object last;

    public RowCopier(ComponentTable table) {
        schema = table.schema();
        slots = schema.slots().stream().filter(FlatSlot.class::isInstance).toArray(Slot[]::new);
        own = new Object[slots.length];
    }

    /** Uses up the one row of {@code sample}. */
    public void copy(Rows sample, Object out) {
        for (int i = 0; i < slots.length; i++) {
            Object present = slots[i].member().get(out);
            if (out != last || (present != null && present != own[i])) {
                own[i] = null;
            } else if (own[i] != null && FlatSlot.isFlat(sample.refs[slots[i].column()])) {
                if (present == null) {
                    slots[i].member().set(out, own[i]);
                }
                sample.refs[slots[i].column()] = FlatSlot.KEEP;
            }
        }
        last = out;
        schema.copyInto(out, sample, 0);
        for (int i = 0; i < slots.length; i++) {
            if (own[i] == null && FlatSlot.isFlat(sample.refs[slots[i].column()])) {
                own[i] = slots[i].member().get(out);
            }
        }
    }
}
