/** Ways to find out what rewinding misses in a game. For tests and debug builds. */
@NullMarked
package dev.offstage.history.check;

import org.jspecify.annotations.NullMarked;
