/**
 * Reads the state of past ticks, for the questions of {@code Past}. Not API.
 *
 * <p>{@code KeptState} is one tick of a line of history, and copies each page as it is first needed. {@code FollowedState}
 * moves through a range, and reads a row again only where history says that it changed. {@code Lifetimes} finds the ticks
 * on which a stable id came and went. None of them moves the world.
 */
@NullMarked
package dev.offstage.history.internal.query;

import org.jspecify.annotations.NullMarked;
