/**
 * What is asked of a store: a workload's definition, read from a name, YAML or a YCSB file, and the
 * records and requests that follow from it and a seed.
 */
@NullMarked
package dev.storebench.workloads;

import org.jspecify.annotations.NullMarked;
