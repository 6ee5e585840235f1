/**
 * Sends requests at their due times and counts how each one ends. Start at {@link
 * dev.storebench.engine.load.LoadLoop}.
 */
@NullMarked
package dev.storebench.engine.load;

import org.jspecify.annotations.NullMarked;
