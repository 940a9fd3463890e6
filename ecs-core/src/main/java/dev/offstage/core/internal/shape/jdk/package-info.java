/**
 * The tricks that reach the hidden state of a few JDK classes. Not API.
 *
 * <p>The fields of a {@code Random} and the capacity of a {@code HashMap} are closed to reflection. These classes read and
 * write them through the documented serialized form, or on Android through public methods. No bytes are ever deserialized.
 */
@NullMarked
package dev.offstage.core.internal.shape.jdk;

import org.jspecify.annotations.NullMarked;
