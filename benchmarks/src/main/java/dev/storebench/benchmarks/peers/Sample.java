package dev.storebench.benchmarks.peers;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * What one run showed after its warm-up. A figure that the side does not give is NaN.
 *
 * @param cores the processor time of the client's processes, over the time that passed
 * @param bytesPerSecond allocated by all threads
 */
record Sample(
    double perSecond, double cores, double bytesPerSecond, double p50Micros, double p99Micros) {
  double cpuMicrosPerRequest() {
    return cores * 1e6 / perSecond;
  }

  double bytesPerRequest() {
    return bytesPerSecond / perSecond;
  }

  Sample withP99(double micros) {
    return new Sample(perSecond, cores, bytesPerSecond, p50Micros, micros);
  }

  /** The line by which a peer's JVM hands it over. */
  String line() {
    return DoubleStream.of(perSecond, cores, bytesPerSecond, p50Micros, p99Micros)
        .mapToObj(Double::toString)
        .collect(Collectors.joining(" "));
  }

  static Sample parse(String line) {
    double[] read = Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
    return new Sample(read[0], read[1], read[2], read[3], read[4]);
  }
}
