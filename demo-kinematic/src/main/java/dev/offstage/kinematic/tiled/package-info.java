/** Reads and writes the files of the Tiled map editor. No image is ever loaded. */
@NullMarked
package dev.offstage.kinematic.tiled;

import org.jspecify.annotations.NullMarked;
