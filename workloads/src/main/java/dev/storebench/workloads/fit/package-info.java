/** A generated workload that resembles a trace, and how closely it does. */
@NullMarked
package dev.storebench.workloads.fit;

import org.jspecify.annotations.NullMarked;
