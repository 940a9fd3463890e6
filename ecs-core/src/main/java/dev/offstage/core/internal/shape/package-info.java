/**
 * How one object is taken apart and put together again. Not API.
 *
 * <p>The {@code Catalog} gives each class a {@code ValueKind}, and each class that is copied a {@code ValueShape}. A shape reads
 * one object into {@code Parts}, which are bits, primitive elements and children, and writes those back. It never follows a
 * child: graphs and saves do that. Containers that hash or sort their content wait in {@code Refills} until it is complete.
 */
@NullMarked
package dev.offstage.core.internal.shape;

import org.jspecify.annotations.NullMarked;
