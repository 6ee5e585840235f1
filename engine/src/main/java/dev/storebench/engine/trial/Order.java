package dev.storebench.engine.trial;

/** What the parent tells a trial's JVM after its {@link TrialSpec}. */
public enum Order {
  /** The faults are healed: read back, clean up and exit. */
  FINISH,
  /** Ctrl-C: keep what was measured, clean up and exit. */
  STOP
}
