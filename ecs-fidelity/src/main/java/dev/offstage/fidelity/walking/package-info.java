/** What walkers walk on, and what they tell the game. */
@NullMarked
package dev.offstage.fidelity.walking;

import org.jspecify.annotations.NullMarked;
