/** What the report of a long run costs: a simulated day of five stores, and its timing. */
@NullMarked
package dev.storebench.benchmarks.longrun;

import org.jspecify.annotations.NullMarked;
