/**
 * Machinery that core shares with the other Offstage modules. Not API.
 *
 * <p>{@code Kernel} builds a world's parts, which live in the packages below. {@code ids} hands out entity ids, {@code
 * artemis} reaches into Artemis, {@code world} knows which entities live and whether a tick is running, and {@code tick}
 * knows what is due when. {@code platform} has what differs on Android.
 *
 * <p>The state engine is five packages, from the bottom up: {@code types} knows classes and fields, {@code shape} takes one
 * object apart, {@code graph} copies whole values, {@code table} lays the world out as rows, and {@code image} captures,
 * restores and hashes those. {@code input} keeps what came into the world from outside, and resimulates it. {@code inspect}
 * turns rows into text, and {@code trace} says who is writing them.
 */
@NullMarked
package dev.offstage.core.internal;

import org.jspecify.annotations.NullMarked;
