/** The command line, described in docs/command-line.md. */
@NullMarked
package dev.offstage.kinematic.cli;

import org.jspecify.annotations.NullMarked;
