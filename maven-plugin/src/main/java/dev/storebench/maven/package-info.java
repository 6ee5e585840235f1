/** The Maven goals. Each turns its parameters into a command line, and forks the CLI with it. */
@NullMarked
package dev.storebench.maven;

import org.jspecify.annotations.NullMarked;
