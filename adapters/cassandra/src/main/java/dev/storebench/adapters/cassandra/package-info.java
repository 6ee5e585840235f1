/** Cassandra through its Java driver: a partition for each record, and the recipe for one node. */
@NullMarked
package dev.storebench.adapters.cassandra;

import org.jspecify.annotations.NullMarked;
