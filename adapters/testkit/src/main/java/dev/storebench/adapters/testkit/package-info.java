/**
 * What an adapter is tested with. Start at {@link dev.storebench.adapters.testkit.AdapterContract}.
 */
@NullMarked
package dev.storebench.adapters.testkit;

import org.jspecify.annotations.NullMarked;
