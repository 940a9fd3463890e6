/**
 * Machinery that core shares with the other Offstage modules. Not API.
 *
 * <p>{@code Kernel} builds a world's parts, which live in the packages below. From the bottom up: {@code ids} hands out
 * entity ids, {@code artemis} reaches into Artemis, {@code world} knows which entities live and whether a tick is
 * running, and {@code engine} captures and restores state. {@code digest} is a client of the engine, and
 * {@code input} keeps what came into the world from outside.
 */
@NullMarked
package dev.offstage.core.internal;

import org.jspecify.annotations.NullMarked;
