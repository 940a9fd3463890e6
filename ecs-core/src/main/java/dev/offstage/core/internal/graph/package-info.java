/**
 * Copying, comparing, restoring and hashing whatever a field refers to. Not API.
 *
 * <p>The {@code Freezer} copies a value into a {@code Graph}: a numbered {@code Node} for each mutable object, as its shape
 * takes it apart, with immutable and shared objects held by reference as leaves. The {@code Thawer} writes a graph back, and
 * the {@code Hasher} and the {@code Describer} read one.
 *
 * <p>A graph never changes. The next one shares its nodes, and the {@code Chunks} of large ones, wherever the value is
 * the same, and gives each object the number that it had. So the {@code PatchWriter} finds their difference without
 * reading the rest, and the {@code PatchPlayer} gets from either to the other. Numbers mean nothing beyond that: no hash
 * or text depends on them. Nothing here recurses, so a value may be of any depth.
 */
@NullMarked
package dev.offstage.core.internal.graph;

import org.jspecify.annotations.NullMarked;
