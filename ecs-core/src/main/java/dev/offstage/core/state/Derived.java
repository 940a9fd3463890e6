package dev.offstage.core.state;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * State that can be worked out from the rest, such as a sprite or a cache. It is never recorded, hashed or saved, and
 * game logic must not depend on whether it is there. Goes on a component, a value type or a field.
 * On a system, it keeps all of the system's fields, and whether it is enabled, from being rewound or saved.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface Derived {}
