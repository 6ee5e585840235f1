/** How fast a long trace replays, and in how little memory. */
@NullMarked
package dev.storebench.benchmarks.trace;

import org.jspecify.annotations.NullMarked;
