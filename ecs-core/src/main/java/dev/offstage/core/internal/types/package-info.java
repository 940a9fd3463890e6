/**
 * What is known about classes and fields, before any object is looked into. Not API.
 *
 * <p>{@code Rules} holds the {@code Treatment} that the game chose for each type and field, and {@code SharedObjects} the
 * keys of the objects that are held by reference. A {@code Member} is one opened field. {@code Vendor} says whose class
 * something is, and {@code Instances} makes objects. A value that cannot be handled is thrown out as a {@code Refusal}.
 * Rules cannot change once the state has been read, because every layer above caches what follows from them.
 */
@NullMarked
package dev.offstage.core.internal.types;

import org.jspecify.annotations.NullMarked;
