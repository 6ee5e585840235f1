/**
 * Distributions of keys and sizes. Each is a pure function of 64 random bits, so threads share them
 * with no state, lock or allocation.
 */
@NullMarked
package dev.storebench.workloads.distributions;

import org.jspecify.annotations.NullMarked;
