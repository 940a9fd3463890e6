/**
 * The log of changes to an image. Not API.
 *
 * <p>The {@code ChangeLog} has a {@code PageLog} for each page of each table, and that has a chain for the page's columns
 * and one for its graphs. A chain is a list of strips, and a strip has a segment for each tick on which its part of the
 * page changed. Segments play both ways, so the page is the only full copy that is needed: keyframes only shorten a seek.
 * A strip holds objects through its {@code StripObjects}, and never holds a graph.
 *
 * <p>The {@code StripStore} has the closed strips in the order in which they end, packs them when they are no longer
 * recent, and offers the oldest for eviction. What reading leaves behind is in {@code UnpackedStrips} and {@code
 * PastPageCache}, and can be dropped at any time. Every part counts its own heap, and the log's bytes are their sum.
 *
 * <p>{@code PackedImages} are apart from the log: whole states for keyframes and undo points, made of {@code PageDelta}s.
 */
@NullMarked
package dev.offstage.history.internal.log;

import org.jspecify.annotations.NullMarked;
