package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.shape.FieldsShape;
import org.jspecify.annotations.Nullable;

/** What an earlier version of the game called things, so that values can be hashed as that version hashed them. */
public interface FormerNames {
    /** The former name of a class, or key of a shared object. */
    String name(String present);

    /** Null if it stands for several former constants. */
    @Nullable
    String constant(Enum<?> present);

    /** The places of the shape's members that the class had then, in their order then. Null if it had others too. */
    int @Nullable [] order(FieldsShape shape);
}
