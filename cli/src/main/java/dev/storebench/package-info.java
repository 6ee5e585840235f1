/**
 * Runs a suite from Java, such as from a JUnit test. {@link dev.storebench.Storebench} is the way
 * in. This package is supported API.
 */
@NullMarked
package dev.storebench;

import org.jspecify.annotations.NullMarked;
