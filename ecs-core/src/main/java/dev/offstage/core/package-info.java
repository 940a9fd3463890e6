/** The tick, stable ids, alarms, dice and the state model. */
@NullMarked
package dev.offstage.core;

import org.jspecify.annotations.NullMarked;
