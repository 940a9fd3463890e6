package dev.offstage.core.internal.shape;

import org.jspecify.annotations.Nullable;

/** An object that is built whole from its children, and has no bits. */
abstract class WholeShape extends ValueShape {
    WholeShape(Class<?> type) {
        super(type);
    }

    @Override
    public final boolean isFixed() {
        return true;
    }

    @Override
    public final @Nullable Object blank(long[] bits, int children) {
        return null;
    }

    @Override
    public final void visitBits(long[] bits, BitVisitor visitor) {}
}
