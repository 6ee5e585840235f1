/** Strikes and undoes a trial's faults on time, and checks that each one took effect. */
@NullMarked
package dev.storebench.faults.run;

import org.jspecify.annotations.NullMarked;
