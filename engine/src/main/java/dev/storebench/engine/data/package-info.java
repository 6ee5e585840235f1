/**
 * Gets a data set into a store, and looks whether it is there. Start at {@link
 * dev.storebench.engine.data.Stocking}.
 */
@NullMarked
package dev.storebench.engine.data;

import org.jspecify.annotations.NullMarked;
