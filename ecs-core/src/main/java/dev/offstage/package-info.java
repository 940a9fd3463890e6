/** What every Offstage module shares. */
@NullMarked
package dev.offstage;

import org.jspecify.annotations.NullMarked;
