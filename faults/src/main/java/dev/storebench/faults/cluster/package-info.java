/** The nodes of a store that storebench hosts, and the few things that can be done to them. */
@NullMarked
package dev.storebench.faults.cluster;

import org.jspecify.annotations.NullMarked;
