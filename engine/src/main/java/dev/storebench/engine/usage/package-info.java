/**
 * What a trial uses of the machine: samples of its processes, taken by the parent, and the store's
 * own accounts, asked for in the trial's JVM. Neither is on the path of a request.
 */
@NullMarked
package dev.storebench.engine.usage;

import org.jspecify.annotations.NullMarked;
