package dev.offstage.core.internal.engine.table;

import com.artemis.Component;
import com.artemis.PooledComponent;
import dev.offstage.core.internal.engine.value.Describer;
import dev.offstage.core.internal.engine.value.Hasher;
import dev.offstage.core.internal.engine.value.Member;
import org.jspecify.annotations.Nullable;

/** A field that holds a reference, and the reference columns that it takes in a row. */
@SuppressWarnings("ReferenceEquality")
public abstract sealed class Slot permits LeafSlot, FlatSlot, GraphSlot, ForeignSlot {
    final Member member;
    final Values values;

    /** The first of its reference columns, which is the one that holds the content. */
    final int column;

    Slot(Member member, int column, Values values) {
        this.member = member;
        this.column = column;
        this.values = values;
    }

    public final Member member() {
        return member;
    }

    public final int column() {
        return column;
    }

    /** How many reference columns it takes. */
    public int width() {
        return 1;
    }

    /** The class of a flattened value, or null. */
    @Nullable
    Class<?> flatType() {
        return null;
    }

    /** Whether a field is unchanged, where that shows at a glance. False otherwise. */
    static boolean isSurelySame(@Nullable Class<?> flatType, @Nullable Object live, @Nullable Object recorded) {
        return live == recorded || (recorded == FlatSlot.OWN && live != null && live.getClass() == flatType);
    }

    abstract void read(Object owner, @Nullable Object[] refs, int at);

    /** Where not {@code inPlace}, it leaves the game's objects alone: the owner is a copy for a query. */
    abstract void write(Object owner, int entity, @Nullable Object[] refs, int at, boolean inPlace);

    /** Has a write go into the object that is in the field, rather than into the one that was read. */
    void forgetOrigin(@Nullable Object[] refs, int at) {}

    long weigh(Object recorded) {
        return values.leaves().bytes(recorded, member.treatment());
    }

    long hash(@Nullable Object recorded, Hasher hasher) {
        return hasher.ofGraph(recorded, member.treatment(), member.isEntityId());
    }

    void describe(@Nullable Object recorded, Describer describer) {
        describer.add(member.name(), recorded, member.treatment(), member.isEntityId());
    }

    final void setIfDifferent(Object owner, @Nullable Object value) {
        if (member.get(owner) != value) {
            member.set(owner, value);
        }
    }

    /**
     * Whether the object in this field goes to the pool with its owner, and on to the next. Any field that is not final
     * may point at something of the game's by now, so it is pointed back instead of being overwritten.
     */
    final boolean isRecycled(Object owner) {
        return owner instanceof PooledComponent && member.isFinal() && isConstructed(owner);
    }

    /** Whether the object in this field is the owner's own, and so may be overwritten. */
    final boolean isConstructed(Object owner) {
        return owner instanceof Component
                ? values.catalog().instances().constructs(owner.getClass(), member)
                : member.isFinal();
    }
}
