/** Cassandra through its Java driver: a partition for each record, and the recipe for its nodes. */
@NullMarked
package dev.storebench.adapters.cassandra;

import org.jspecify.annotations.NullMarked;
