package dev.offstage.core.internal.engine.table;

import dev.offstage.core.internal.engine.value.Member;
import org.jspecify.annotations.Nullable;

/** A field that is held by reference: a string, an entity, an immutable or a shared object. */
public final class LeafSlot extends Slot {
    LeafSlot(Member member, int column, Values values) {
        super(member, column, values);
    }

    @Override
    void read(Object owner, @Nullable Object[] refs, int at) {
        Object live = member.get(owner);
        // A game that builds the same text on every tick has not changed it.
        if (!(live instanceof String text && text.equals(refs[at]))) {
            refs[at] = live;
        }
    }

    @Override
    void write(Object owner, int entity, @Nullable Object[] refs, int at, boolean inPlace) {
        setIfDifferent(owner, refs[at]);
    }
}
