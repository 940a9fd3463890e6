/** JMH benchmarks and the performance report. */
@NullMarked
package dev.offstage.benchmarks;

import org.jspecify.annotations.NullMarked;
