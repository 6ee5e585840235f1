/**
 * All that a store's author implements or sees. Start at {@link
 * dev.storebench.adapters.api.Adapter}. Later versions may add methods, enum constants and record
 * components.
 */
@NullMarked
package dev.storebench.adapters.api;

import org.jspecify.annotations.NullMarked;
