/**
 * Puts a workload's own statements to a store: set-up, load, requests, and what must hold
 * afterwards.
 */
@NullMarked
package dev.storebench.engine.statements;

import org.jspecify.annotations.NullMarked;
