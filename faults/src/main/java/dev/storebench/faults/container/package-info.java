/**
 * Nodes in containers, through Testcontainers. The recipes and the faults are those of processes: a
 * shell in each container launches and signals its node.
 */
@NullMarked
package dev.storebench.faults.container;

import org.jspecify.annotations.NullMarked;
