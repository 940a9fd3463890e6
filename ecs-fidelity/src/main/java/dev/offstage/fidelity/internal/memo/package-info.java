/**
 * Steps a game's motion, and remembers where that led. Not API.
 *
 * <p>The {@code Stepper} is the only caller of the motion, and fills a {@code Leg}. The {@code LegMemo} keeps whole legs
 * under a layout's index, which the {@code LayoutTable} gives by content and never gives twice. So an entry is either
 * right or out of reach: nothing here has to follow a rewind, and all of it may be dropped at any moment.
 */
@NullMarked
package dev.offstage.fidelity.internal.memo;

import org.jspecify.annotations.NullMarked;
