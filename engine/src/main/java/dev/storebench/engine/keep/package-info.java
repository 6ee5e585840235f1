/** The work of {@code load} and {@code clean}, on the servers that a suite gives by URL. */
@NullMarked
package dev.storebench.engine.keep;

import org.jspecify.annotations.NullMarked;
