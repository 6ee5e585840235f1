/**
 * All that a store's author implements or sees. Start at {@link
 * dev.storebench.adapters.api.Adapter}.
 */
@NullMarked
package dev.storebench.adapters.api;

import org.jspecify.annotations.NullMarked;
