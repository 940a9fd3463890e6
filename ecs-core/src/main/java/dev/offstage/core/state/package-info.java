/** How a game says that a component, field or value is not to be copied like the rest. */
@NullMarked
package dev.offstage.core.state;

import org.jspecify.annotations.NullMarked;
