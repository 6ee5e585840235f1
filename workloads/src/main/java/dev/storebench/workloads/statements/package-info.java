/** Workloads of the user's own statements: how they are read, and how one operation is run. */
@NullMarked
package dev.storebench.workloads.statements;

import org.jspecify.annotations.NullMarked;
