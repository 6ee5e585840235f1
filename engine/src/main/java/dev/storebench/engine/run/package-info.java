/**
 * Runs a plan's trials one after another. This side owns the nodes and the faults; the load runs in
 * a JVM of its own.
 */
@NullMarked
package dev.storebench.engine.run;

import org.jspecify.annotations.NullMarked;
