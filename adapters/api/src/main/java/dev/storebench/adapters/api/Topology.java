package dev.storebench.adapters.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way for a store's nodes to form a cluster that fails over by itself.
 *
 * @param name as suites write it, in lower case
 * @param usualNodes unless the suite gives {@code nodes}
 * @param usualReplicas the copies of each record unless the suite gives {@code replicas}; null
 *     where every node holds one, and the key is refused
 * @param software what it needs beside the recipe's own
 */
public record Topology(
    String name,
    int leastNodes,
    int usualNodes,
    @Nullable Integer usualReplicas,
    List<Software> software) {}
