/** What every reader of users' files shares: decoding, numbers, spelling hints, limits and the one exception. */
@NullMarked
package dev.offstage.kinematic.input;

import org.jspecify.annotations.NullMarked;
