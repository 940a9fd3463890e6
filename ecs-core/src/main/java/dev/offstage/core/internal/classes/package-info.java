/**
 * The game's own classes and their static fields, which saves and the audit look through. Not API.
 *
 * <p>A JVM cannot list its classes. So {@code GameClasses} starts from the world's systems and components, and follows
 * the references in their class files for as long as those stay in the game's packages. That loads classes, and runs
 * none of their code.
 *
 * <p>{@code GameCode} goes on into their methods, to see which fields each may change. {@code FieldOrigins} asks it where a
 * field gets its value, and {@code UnrecordedFields} what a tick changes that nothing records. {@code ScratchSpace} asks
 * which static objects are overwritten before each use, and {@code CacheFlags} which booleans guard only a cache. Reflection,
 * and a library's call back into the game, are beyond it.
 */
@NullMarked
package dev.offstage.core.internal.classes;

import org.jspecify.annotations.NullMarked;
