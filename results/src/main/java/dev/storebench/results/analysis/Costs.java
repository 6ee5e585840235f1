package dev.storebench.results.analysis;

import dev.storebench.results.analysis.Track.Rate;
import dev.storebench.results.model.Figures;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a store spent on each request and on each byte, with sentences on what that includes. */
final class Costs {
  /** Ten of the system's ticks. With fewer, rounding would be much of the figure. */
  private static final double LEAST_CPU_S = 0.1;

  private final Readings readings;
  private final Phase phase;
  private final TrialEvent.Scale scale;
  private final List<String> notes = new ArrayList<>();
  private final @Nullable Double cpuPerRequestMs;
  private final @Nullable Double writeAmplification;

  Costs(
      Readings readings, Phase phase, Hosting hosting, TrialEvent.Scale scale, DiskWrites writes) {
    this.readings = readings;
    this.phase = phase;
    this.scale = scale;
    describe(hosting);
    notes.addAll(writes.notes());
    cpuPerRequestMs = findCpuPerRequestMs(hosting);
    writeAmplification = findWriteAmplification(writes.bytesPerS());
  }

  @Nullable Double cpuPerRequestMs() {
    return cpuPerRequestMs;
  }

  @Nullable Double writeAmplification() {
    return writeAmplification;
  }

  List<String> notes() {
    return notes;
  }

  private void describe(Hosting hosting) {
    switch (hosting) {
      case IN_PROCESS ->
          notes.add(
              "The store runs in the JVM that makes the load. Its processor time,"
                  + " memory and disk traffic include the harness's share.");
      case CHILD_JVM ->
          notes.add(
              "The store runs in a JVM of its own, and its figures include that JVM and its end of"
                  + " the socket.");
      case URL ->
          notes.add(
              "Processor time and traffic are by each server's own account, "
                  + (readings.contained()
                      ? "since this user cannot see the containers' processes."
                      : "and include the work for its other clients."));
      case STARTED, CONTAINER -> {
        if (readings.loopback().mean(Rate.IN) != null) {
          notes.add(
              "The system counts loopback traffic only for the whole machine. A node's network"
                  + " figures are its server's own count, where it keeps one.");
        }
      }
      case STATELESS -> {}
    }
    if (scale.probeRequests() > 0) {
      notes.add(
          "The "
              + Words.number(scale.probeRequests())
              + " requests a second of the probes for lost and stale data count as requests here.");
    }
  }

  private @Nullable Double findCpuPerRequestMs(Hosting hosting) {
    Double cores = readings.total(Rate.CPU);
    double throughput = phase.figures().throughput();
    if (cores == null && hosting != Hosting.STATELESS) {
      notes.add("The store's processor time is not known for the whole phase.");
    }
    if (cores == null || throughput == 0) {
      return null;
    }
    Double pacing = readings.pacing().mean(Rate.CPU);
    if (pacing != null) {
      cores -= pacing;
      notes.add(
          "Processor time per request leaves out the "
              + Cores.words(pacing)
              + " of pacing, recording and compiling. It includes making and checking requests.");
    }
    if (cores * (phase.endNanos() / 1e9) < LEAST_CPU_S) {
      notes.add("The store used under 0.1 s of processor time, too little to divide by requests.");
      return null;
    }
    return cores * 1000 / (throughput + scale.probeRequests());
  }

  private @Nullable Double findWriteAmplification(@Nullable Double written) {
    double stored = 0;
    for (Map.Entry<String, Figures> operation : phase.operations().entrySet()) {
      Figures figures = operation.getValue();
      // An update that finds no record writes nothing.
      stored +=
          figures.throughput()
              * Objects.requireNonNullElse(figures.hitRatio(), 1.0)
              * scale.writtenBytes().getOrDefault(operation.getKey(), 0.0);
    }
    if (stored == 0 || written == null) {
      return null;
    }
    notes.add(
        "Bytes written leave out what the store puts off until after the phase, such as a"
            + " checkpoint or a compaction.");
    return written / (stored + scale.probeBytes());
  }
}
