/**
 * The game's own classes and their static fields, which saves and the audit look through. Not API.
 *
 * <p>A JVM cannot list its classes. So {@code GameClasses} starts from the world's systems and components, and follows
 * the references in their class files for as long as those stay in the game's packages. That loads classes, and runs
 * none of their code.
 */
@NullMarked
package dev.offstage.core.internal.classes;

import org.jspecify.annotations.NullMarked;
