/** The generated values that a workload's own statements are bound to. */
@NullMarked
package dev.storebench.workloads.parameters;

import org.jspecify.annotations.NullMarked;
