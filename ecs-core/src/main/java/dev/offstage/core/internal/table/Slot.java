package dev.offstage.core.internal.table;

import com.artemis.Component;
import com.artemis.PooledComponent;
import dev.offstage.core.internal.graph.Describer;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.graph.Thawer;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import org.jspecify.annotations.Nullable;

/**
 * A field that holds a reference. It takes one reference column of a row and, if its value may be copied, one graph.
 * While there is a graph, the column only says so.
 */
@SuppressWarnings("ReferenceEquality")
public abstract sealed class Slot permits LeafSlot, FlatSlot, GraphSlot, ForeignSlot {
    /** In the reference column: the value is in the graph. */
    static final Object IN_GRAPH = new Object();

    static final int NO_GRAPH = -1;

    final Member member;
    final ValueTools values;
    final int column;
    final int graphColumn;

    Slot(Member member, int column, int graphColumn, ValueTools values) {
        this.member = member;
        this.column = column;
        this.graphColumn = graphColumn;
        this.values = values;
    }

    public final Member member() {
        return member;
    }

    public final int column() {
        return column;
    }

    /** Which of a row's graphs is its own, or -1. */
    public final int graphColumn() {
        return graphColumn;
    }

    /** What the row has for the field: a graph, a leaf, a marker or null. */
    public final @Nullable Object recorded(Rows rows, int row) {
        Graph graph = graphColumn == NO_GRAPH ? null : rows.graphs[row * rows.graphWidth + graphColumn];
        return graph != null ? graph : rows.refs[row * rows.refWidth + column];
    }

    /** What the field held: null, a leaf, {@link FrozenValue#OWNER} or a {@link FrozenValue}. */
    public @Nullable Object frozenValue(Rows rows, int row) {
        return FrozenValue.of(recorded(rows, row));
    }

    final void record(Rows rows, int row, @Nullable Object frozen) {
        rows.refs[row * rows.refWidth + column] = frozen instanceof Graph ? IN_GRAPH : frozen;
        if (graphColumn != NO_GRAPH) {
            rows.graphs[row * rows.graphWidth + graphColumn] = frozen instanceof Graph graph ? graph : null;
        }
    }

    /** Gives the first row of a table without entities what another has for the field. */
    public final void copy(Rows from, Rows to) {
        record(to, 0, recorded(from, 0));
    }

    final Thawer thawer(@Nullable Object owner, boolean inPlace) {
        return new Thawer(values.catalog(), values.refills(), owner, inPlace);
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

    abstract void read(Object owner, Rows rows, int row);

    /** Where not {@code inPlace}, it leaves the game's objects alone: the owner is a copy for a query. */
    abstract void write(Object owner, int entity, Rows rows, int row, boolean inPlace);

    /** Has a write go into the object that is in the field, rather than into the one that was read. */
    void forgetOrigin(Rows rows, int row) {}

    long weigh(Object recorded) {
        return recorded == IN_GRAPH || member.treatment() == Treatment.SHARED
                ? 0
                : values.weigher().ofLeaf(recorded);
    }

    public long hash(@Nullable Object recorded, Hasher hasher) {
        return hasher.ofGraph(
                member.isPoolLink() && member.isTransient() ? null : recorded, member.treatment(), member.isEntityId());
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
