/** The built-in motion: circles under gravity among walls, mirrors, force fields and sensors. */
@NullMarked
package dev.offstage.fidelity.ballistics;

import org.jspecify.annotations.NullMarked;
