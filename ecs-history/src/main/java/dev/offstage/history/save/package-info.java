/** Save games that survive crashes and new versions of the game. */
@NullMarked
package dev.offstage.history.save;

import org.jspecify.annotations.NullMarked;
