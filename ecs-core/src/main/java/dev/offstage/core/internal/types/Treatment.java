package dev.offstage.core.internal.types;

/** What is done with a field or a type. */
public enum Treatment {
    COPIED,
    IMMUTABLE,
    SHARED,
    DERIVED,
    FOREIGN
}
