/** The report: each target beside what was measured. */
@NullMarked
package dev.offstage.benchmarks.report;

import org.jspecify.annotations.NullMarked;
