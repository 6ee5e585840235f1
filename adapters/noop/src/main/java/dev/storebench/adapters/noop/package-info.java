/** A store that answers at once and keeps nothing, to show the harness's own floor. */
@NullMarked
package dev.storebench.adapters.noop;

import org.jspecify.annotations.NullMarked;
