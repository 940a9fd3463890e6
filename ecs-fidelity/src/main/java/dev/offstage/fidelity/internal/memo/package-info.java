/**
 * Steps a game's motion, and remembers where that led. Not API.
 *
 * <p>The {@code Stepper} is the only caller of the motion, and fills a {@code Leg}. The {@code LegMemo} keeps whole legs
 * under a layout's index. The {@code LayoutTable} assigns one index to equal layouts, and never reuses an index for
 * another. So an entry cannot become wrong, only unused: nothing here has to follow a rewind, and all of it may be dropped
 * at any moment.
 */
@NullMarked
package dev.offstage.fidelity.internal.memo;

import org.jspecify.annotations.NullMarked;
