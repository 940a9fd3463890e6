package dev.offstage.core.internal.value;

/** What is done with a field or a type. */
public enum Treatment {
    COPIED,
    IMMUTABLE,
    SHARED,
    DERIVED,
    FOREIGN
}
