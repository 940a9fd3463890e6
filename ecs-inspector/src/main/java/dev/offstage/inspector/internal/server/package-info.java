/**
 * HTTP, and the way from its threads to the game's. Not API.
 *
 * <p>{@code Server} lets a request pass the {@code Guard}, and answers it from {@code Assets} or hands it to the {@code
 * Scheduler}. Only the scheduler's {@code Query} steps touch the world, and they run on the game's thread, in the turns
 * that the game gives. An answer is an immutable value, which the request's own thread writes as JSON.
 */
@NullMarked
package dev.offstage.inspector.internal.server;

import org.jspecify.annotations.NullMarked;
