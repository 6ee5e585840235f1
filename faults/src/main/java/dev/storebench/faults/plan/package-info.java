/** The faults that a suite asks for, read and checked before anything starts. */
@NullMarked
package dev.storebench.faults.plan;

import org.jspecify.annotations.NullMarked;
