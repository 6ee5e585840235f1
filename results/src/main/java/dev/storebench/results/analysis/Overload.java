package dev.storebench.results.analysis;

/**
 * A time in which more was due than the store served. Rates are requests a second.
 *
 * @param behind from when the queue began to grow until it was gone
 * @param firstRate what was due at its start
 */
record Overload(Stretch behind, double firstRate, double peakRate, double servedRate) {}
