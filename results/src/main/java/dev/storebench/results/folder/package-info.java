/**
 * The run folder: how the raw record is streamed to disk and read back. A folder that was cut off
 * at any byte reads up to its last whole interval.
 */
@NullMarked
package dev.storebench.results.folder;

import org.jspecify.annotations.NullMarked;
