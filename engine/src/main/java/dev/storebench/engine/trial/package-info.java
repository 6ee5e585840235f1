/**
 * What happens in a trial's own JVM: load, warm up, measure, verify. Start at {@link
 * dev.storebench.engine.trial.TrialMain}.
 */
@NullMarked
package dev.storebench.engine.trial;

import org.jspecify.annotations.NullMarked;
