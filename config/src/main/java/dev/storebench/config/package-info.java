/**
 * Turns what users type, in files and flags, into typed values. Every error names its place, its
 * cause and what to write.
 */
@NullMarked
package dev.storebench.config;

import org.jspecify.annotations.NullMarked;
