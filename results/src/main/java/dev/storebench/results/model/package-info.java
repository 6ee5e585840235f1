/**
 * The figures of a run: what result.json holds and the reports show. Every number is finite, and a
 * name ends in its unit. Times count from the start of the trial's measured phase.
 */
@NullMarked
package dev.storebench.results.model;

import org.jspecify.annotations.NullMarked;
