package dev.offstage.core.state;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An object that belongs to the game rather than to its state, such as a texture, a definition or a callback. History
 * keeps the reference and never looks inside. The digest and saves use its key, which the state model has to be told.
 * Goes on a value type or a field.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface Shared {}
