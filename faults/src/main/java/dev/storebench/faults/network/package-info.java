/** A private network for one trial: a namespace for each node, and the rules that cut them off. */
@NullMarked
package dev.storebench.faults.network;

import org.jspecify.annotations.NullMarked;
