/**
 * Turns a suite and its flags into an immutable plan of trials. All bad input is refused here,
 * before anything starts.
 */
@NullMarked
package dev.storebench.engine.plan;

import org.jspecify.annotations.NullMarked;
