package dev.offstage.core.internal.platform;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a top-level class that uses what Android's API 26 lacks. {@code .ci/android} deletes these classes before it
 * checks the rest and runs a game.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface NewerApi {}
