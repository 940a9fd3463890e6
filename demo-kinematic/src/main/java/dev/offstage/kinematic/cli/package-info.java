/** The command line, described in docs/kinematic.md. Each command's finer points are in {@code Help}. */
@NullMarked
package dev.offstage.kinematic.cli;

import org.jspecify.annotations.NullMarked;
