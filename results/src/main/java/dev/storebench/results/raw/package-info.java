/**
 * The raw record: what the engine observed, before any judgement. Times are nanoseconds from the
 * start of the trial's measured phase.
 */
@NullMarked
package dev.storebench.results.raw;

import org.jspecify.annotations.NullMarked;
