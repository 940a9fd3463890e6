/** Everything a player can do, as values, and the text form of those values. */
@NullMarked
package dev.offstage.kinematic.script;

import org.jspecify.annotations.NullMarked;
