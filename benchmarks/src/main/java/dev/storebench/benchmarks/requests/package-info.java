/**
 * What it costs to make a request: choosing a record, spelling its key, filling its values, and all
 * of these together.
 */
@NullMarked
package dev.storebench.benchmarks.requests;

import org.jspecify.annotations.NullMarked;
