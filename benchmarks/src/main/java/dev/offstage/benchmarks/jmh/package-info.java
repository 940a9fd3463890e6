/** The JMH benchmarks. Each gives microseconds per operation. */
@NullMarked
package dev.offstage.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
