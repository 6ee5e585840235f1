/** Processes and scratch space on this machine, none of which outlives storebench. */
@NullMarked
package dev.storebench.faults.host;

import org.jspecify.annotations.NullMarked;
