package dev.offstage.core.internal.save.format;

import dev.offstage.core.Edit;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a value whose class, constant or key the game has dropped. It leaves a collection with its entry, and is
 * null in a field or an array. Where neither is safe, the load is refused.
 */
final class DroppedValues {
    private final Renames renames;
    private final boolean any;

    DroppedValues(Renames renames) {
        this.renames = renames;
        any = renames.all().stream().anyMatch(it -> it.to() == null);
    }

    boolean isDropped(@Nullable Object saved) {
        if (!any) {
            return false;
        } else if (saved instanceof SavedValue.Composite composite) {
            return Renames.isDropped(composite.type());
        } else if (saved instanceof SavedValue.Constant constant) {
            return Renames.isDropped(constant.type())
                    || Renames.isDropped(renames.constant(constant.type(), constant.name(), 0, Renames.UNVERSIONED));
        }
        return (saved instanceof SavedValue.TypeName type && Renames.isDropped(type.name()))
                || (saved instanceof SavedValue.SharedKey shared && Renames.isDropped(shared.key()))
                || (saved instanceof SavedValue.ComponentOf component && Renames.isDropped(component.type()));
    }

    /**
     * Takes the dropped values out of a container that is about to be built.
     *
     * @param inLibrary whether it is one of the arrays that a collection library's class keeps its content in
     */
    void removeFrom(SavedValue.Container container, ValueShape shape, boolean inLibrary) {
        if (!any || container.children.stream().noneMatch(this::isDropped)) {
            return;
        }
        SavedElements elements = new SavedElements(container, shape);
        if (inLibrary || !elements.isResizable()) {
            throw new Refusal("holds something that was dropped, which cannot be taken out of this kind of collection:"
                    + " rename it to something else, or replace the collection in a migration");
        } else if (!shape.type.isArray() || shape.type == Edit[].class) { // Those are the queued edits.
            elements.removeEntries(this::isDropped);
        }
    }
}
