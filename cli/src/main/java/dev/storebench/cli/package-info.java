/**
 * The commands, their flags and their terminal output. Results go to stdout; progress and errors go
 * to stderr.
 */
@NullMarked
package dev.storebench.cli;

import org.jspecify.annotations.NullMarked;
