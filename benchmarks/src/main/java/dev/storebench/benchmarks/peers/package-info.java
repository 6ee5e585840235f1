/**
 * storebench beside YCSB, bare loops on the drivers, and redis-benchmark. Each side runs in fresh
 * processes, the sides take turns, and {@code SideBySide} prints the ratios.
 */
package dev.storebench.benchmarks.peers;
