/**
 * Adds up ended requests into intervals and slices, and hands each interval over once it is whole.
 * One thread does this, so workers share nothing.
 */
@NullMarked
package dev.storebench.engine.tally;

import org.jspecify.annotations.NullMarked;
