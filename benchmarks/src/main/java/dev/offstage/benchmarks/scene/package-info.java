/** What is measured, and the alternatives that it is measured beside. */
@NullMarked
package dev.offstage.benchmarks.scene;

import org.jspecify.annotations.NullMarked;
