package dev.offstage.core.internal.engine.table;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Node;
import dev.offstage.core.internal.engine.value.Thawer;
import org.jspecify.annotations.Nullable;

/**
 * A field that may hold anything. It takes two columns, the frozen content and the object that it is a copy of, so that
 * equal contents can be stored once.
 */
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

    private final Mode mode;

    GraphSlot(Member member, int column, Values values, Mode mode) {
        super(member, column, values);
        this.mode = mode;
    }

    @Override
    public int width() {
        return 2;
    }

    @Override
    void forgetOrigin(@Nullable Object[] refs, int at) {
        refs[at + 1] = null;
    }

    @Override
    void read(Object owner, @Nullable Object[] refs, int at) {
        Object live = member.get(owner);
        refs[at] = mode == Mode.TRACKED
                ? values.freezer().freezeTracked(requireNonNull(live), refs[at])
                : values.freezer().freeze(live, refs[at], owner, mode == Mode.ORDINARY);
        refs[at + 1] = mode == Mode.ORDINARY && refs[at] instanceof Node ? live : null;
    }

    @Override
    void write(Object owner, int entity, @Nullable Object[] refs, int at, boolean inPlace) {
        Object content = refs[at];
        Object origin = refs[at + 1];
        if (!inPlace || mode == Mode.COPY || !(content instanceof Node node)) {
            setIfDifferent(owner, Thawer.copying(values.catalog(), owner).thaw(content, origin, null, false));
            return;
        }
        Object live = member.get(owner);
        Thawer thawer = Thawer.inPlace(values.catalog(), owner);
        if (mode == Mode.TRACKED) {
            thawer.thawTracked(node, requireNonNull(live));
            return;
        }
        boolean recycled = origin != live && isRecycled(owner);
        boolean unplaced = recycled || origin == null;
        setIfDifferent(owner, thawer.thaw(node, origin, unplaced && isConstructed(owner) ? live : null, recycled));
    }
}
