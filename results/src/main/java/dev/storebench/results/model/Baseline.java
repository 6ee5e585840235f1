package dev.storebench.results.model;

/**
 * The earlier run that a suite gates itself on. The run folder keeps it, so that the verdict does
 * not change when that run moves or is replaced.
 *
 * @param maxRegression the share by which a figure may be worse
 */
public record Baseline(Reference run, double maxRegression) {
  /** The tolerance where none is given. */
  public static final double USUAL_REGRESSION = 0.05;
}
