package dev.offstage.core.internal.shape;

import org.jspecify.annotations.Nullable;

/** What the state model does with the objects of one class. */
public sealed interface ValueKind {
    /** A string, box, enum, entity or the like: a value that needs no taking apart. */
    record Atom() implements ValueKind {}

    /** Held by reference and known by its key. An asset is so without having been declared. */
    record Reference(boolean isAsset) implements ValueKind {}

    /** Held by reference, and taken apart only to be hashed or saved. */
    record Constant(ValueShape shape) implements ValueKind {}

    /** Copied. */
    record Mutable(ValueShape shape) implements ValueKind {}

    /** Held by reference if all that it captured could be. One that captures what holds it is made anew with that. */
    record Lambda(LambdaShape shape) implements ValueKind {}

    /**
     * Refused.
     *
     * @param reason completes a sentence that begins with the field's path
     * @param ifImmutable how to take it apart inside an immutable value, if that makes it safe
     */
    record Unsupported(String reason, @Nullable ValueShape ifImmutable) implements ValueKind {}
}
