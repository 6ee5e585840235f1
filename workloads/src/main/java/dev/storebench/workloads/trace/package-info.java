/** Recorded requests: reading a trace, surveying it, and playing it back in bounded memory. */
@NullMarked
package dev.storebench.workloads.trace;

import org.jspecify.annotations.NullMarked;
