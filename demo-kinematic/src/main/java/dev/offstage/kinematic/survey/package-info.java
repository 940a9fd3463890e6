/** Works out where a factory's products land without running it, and draws that. */
@NullMarked
package dev.offstage.kinematic.survey;

import org.jspecify.annotations.NullMarked;
