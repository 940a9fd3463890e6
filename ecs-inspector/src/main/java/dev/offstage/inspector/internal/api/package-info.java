/**
 * What each path under {@code api/} answers, from the libraries' public API alone. Not API.
 *
 * <p>{@code Api} is the table of paths. Everything here runs on the game's thread. The records are the JSON that
 * the public package documents, so their components' names are a format. The game runs on between a query's steps, so a tick
 * that was kept at one step may be gone at the next.
 */
@NullMarked
package dev.offstage.inspector.internal.api;

import org.jspecify.annotations.NullMarked;
