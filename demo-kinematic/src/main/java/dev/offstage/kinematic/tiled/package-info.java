/** Reads and writes the files of the Tiled map editor. Only object layers matter: no tile or image is ever loaded. */
@NullMarked
package dev.offstage.kinematic.tiled;

import org.jspecify.annotations.NullMarked;
