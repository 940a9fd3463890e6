package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.Freezer.Origins;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.GraphRewriter;
import dev.offstage.core.internal.graph.MarkedGraph;
import dev.offstage.core.internal.types.Member;
import org.jspecify.annotations.Nullable;

/** A field that may hold anything: a leaf, or a value that is copied into a graph. */
@SuppressWarnings("ReferenceEquality")
public final class GraphSlot extends Slot {
    /** What is to be made of the object in the field. */
    enum Mode {
        /** Whatever its class calls for. */
        ORDINARY,
        /** It is the tracked object itself, which everything else shares. */
        TRACKED,
        /** It is a throwaway copy that a getter made, so its identity means nothing. */
        COPY
    }

    /** In the reference column: the graph goes into the object that is in the field, rather than into its origin. */
    private static final Object IN_PLACE = new Object();

    private final Mode mode;

    /** Null unless the game marks its writes to the value. */
    private @Nullable TrackedMarks marks;

    GraphSlot(Member member, int column, int graphColumn, ValueTools values, Mode mode) {
        super(member, column, graphColumn, values);
        this.mode = mode;
    }

    /** Has writes rely on these marks, and keep them true. */
    void follow(TrackedMarks written) {
        marks = written;
    }

    @Override
    void forgetOrigin(Rows rows, int row) {
        if (recorded(rows, row) instanceof Graph) {
            rows.refs[row * rows.refWidth + column] = IN_PLACE;
        }
    }

    /** Whether a field holds the leaf that its reference column has, or the object that its graph is a copy of. */
    static boolean isSameObject(@Nullable Object live, @Nullable Object recorded, @Nullable Graph graph) {
        return graph == null ? live == recorded : recorded == IN_GRAPH && live != null && live == graph.origin();
    }

    /** Writes only the objects in which two first rows differ. False, with nothing written, if that is not enough. */
    boolean rewrite(Object owner, Rows target, Rows present) {
        if (marks != null
                || mode == Mode.COPY
                || !(recorded(target, 0) instanceof Graph to)
                || !(recorded(present, 0) instanceof Graph from)
                || from.origin() != member.get(owner)
                || !GraphRewriter.canRewrite(from, to)) {
            return false;
        }
        GraphRewriter.rewrite(from, to, owner, refilled -> {});
        return true;
    }

    @Override
    void read(Object owner, Rows rows, int row) {
        Object live = member.get(owner);
        Object previous = recorded(rows, row);
        Freezer freezer = values.freezer();
        record(
                rows,
                row,
                switch (mode) {
                    case ORDINARY -> freezer.freeze(live, previous, owner, Origins.ALL);
                    case TRACKED -> freezer.freezeTracked(requireNonNull(live), previous);
                    case COPY -> freezer.freeze(live, previous, owner, Origins.NONE);
                });
    }

    /** Reads only the parts of the value that are marked, where the marks say enough. */
    void readMarked(Object owner, Rows rows, int row, MarkedGraph marked) {
        Object live = member.get(owner);
        Graph known = live == null ? null : marked.read(live, owner);
        if (known != null) {
            record(rows, row, known);
        } else {
            read(owner, rows, row);
            marked.agreeWith(recorded(rows, row) instanceof Graph graph ? graph : null);
        }
    }

    @Override
    void write(Object owner, int entity, Rows rows, int row, boolean inPlace) {
        Object recorded = recorded(rows, row);
        Object live = member.get(owner);
        if (inPlace
                && marks != null
                && marks.write(graphColumn, recorded instanceof Graph it ? it : null, live, owner)) {
            return;
        }
        if (!inPlace || mode == Mode.COPY || !(recorded instanceof Graph graph)) {
            setIfDifferent(owner, thawer(owner, inPlace && mode != Mode.COPY).thaw(recorded));
        } else if (mode == Mode.TRACKED) {
            thawer(owner, true).thawTracked(graph, requireNonNull(live));
        } else {
            Object origin = rows.refs[row * rows.refWidth + column] == IN_PLACE ? null : graph.origin();
            boolean recycled = origin != live && isRecycled(owner);
            Object present = (recycled || origin == null) && isConstructed(owner) ? live : null;
            setIfDifferent(owner, thawer(owner, true).thaw(graph, origin, present, recycled));
        }
    }
}
