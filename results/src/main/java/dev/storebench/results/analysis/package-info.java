/**
 * From the raw record to the figures, as pure functions, so that a run can be judged again by other
 * criteria. docs/figures.md defines each figure and warning.
 */
@NullMarked
package dev.storebench.results.analysis;

import org.jspecify.annotations.NullMarked;
