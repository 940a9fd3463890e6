package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.shape.CollectionShape;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Refusal;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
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
        refuseMergedKeys();
        object = hasIncompleteKey
                ? refills.add(shape, object, saved.bits, children)
                : shape.write(object, saved.bits, children);
    }

    /** Renaming two constants to one would have one's entry replace the other's. */
    private void refuseMergedKeys() {
        if (children.length > 2
                && children[0] instanceof Enum
                && shape instanceof CollectionShape
                && Map.class.isAssignableFrom(shape.type)) {
            Set<Object> keys = new HashSet<>();
            for (int i = 0; i + 1 < children.length; i += 2) {
                if (children[i] instanceof Enum<?> key && !keys.add(key)) {
                    throw new Refusal(
                            "has two entries whose keys are now both " + key.name() + ": merge them in a migration");
                }
            }
        }
    }
}
