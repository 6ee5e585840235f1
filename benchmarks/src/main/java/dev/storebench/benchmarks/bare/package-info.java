/**
 * The adapters' calls for workload A, written directly on each driver. Only the load goes through
 * an adapter, so that the schema and the data are the same.
 */
package dev.storebench.benchmarks.bare;
