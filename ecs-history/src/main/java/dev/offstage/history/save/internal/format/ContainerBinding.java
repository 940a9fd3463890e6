package dev.offstage.history.save.internal.format;

import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.shape.ValueShape;
import org.jspecify.annotations.Nullable;

/** Builds an array, a collection or the like. */
final class ContainerBinding extends Binding {
    private final SavedValue.Container saved;
    private final DeclaredType declared;
    private final ValueShape shape;
    private final @Nullable Object[] children;
    private boolean hasIncompleteKey;
    private int next;

    ContainerBinding(SavedValue.Container saved, DeclaredType declared, ValueShape shape) {
        this.saved = saved;
        this.declared = declared;
        this.shape = shape;
        shape.checkSaved(saved.bits, saved.children.size());
        children = new Object[saved.children.size()];
        object = shape.blank(saved.bits, children.length);
    }

    @Override
    boolean hasNext() {
        return next < children.length;
    }

    @Override
    @Nullable
    Object nextSaved() {
        return saved.children.get(next);
    }

    @Override
    DeclaredType nextDeclared() {
        return declared.element(shape.type, next);
    }

    @Override
    String nextStep() {
        return shape.step(next);
    }

    @Override
    void take(@Nullable Object value, boolean isIncomplete) {
        hasIncompleteKey |= isIncomplete && value != null && shape.isPlacedBy(next, value);
        children[next] = shape.type.isArray() ? Conversions.fit(value, shape.type.getComponentType()) : value;
        next++;
    }

    @Override
    void build(Refills refills) {
        object = hasIncompleteKey
                ? refills.add(shape, object, saved.bits, children)
                : shape.write(object, saved.bits, children);
    }
}
