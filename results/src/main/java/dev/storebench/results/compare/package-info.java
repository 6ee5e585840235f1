/**
 * What several trials show together: intervals, verdicts, capacities and regressions. It reads no
 * file and no clock. docs/comparing.md gives the methods.
 */
@NullMarked
package dev.storebench.results.compare;

import org.jspecify.annotations.NullMarked;
