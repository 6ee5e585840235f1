/**
 * Finds the software that a store's servers run on: under its {@code home}, on the machine, or in
 * the user's cache, where it is installed if need be. {@link dev.storebench.servers.Servers} is the
 * way in.
 */
@NullMarked
package dev.storebench.servers;

import org.jspecify.annotations.NullMarked;
