package dev.storebench.results.analysis;

import dev.storebench.results.analysis.Track.Rate;
import dev.storebench.results.analysis.Track.Window;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.Sample;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one pass over a trial's samples and accounts gives. */
final class Readings {
  private final Window window;
  private final Hosting hosting;
  private final Track harness;
  private final Track idle;
  private final Track loopback;
  private final Track disks;
  private final Track pacing;
  private final Map<String, Track> nodes = new LinkedHashMap<>();
  private final Map<String, Track> servers = new LinkedHashMap<>();
  private List<Account.Server> loaded = List.of();
  private List<Account.Server> latest = List.of();
  private long latestNanos;
  private long sampledNanos;
  private @Nullable Long firstDirtyBytes;
  private long dirtyGrowthBytes;
  private boolean empty = true;

  Readings(TrialFolder folder, Window window) {
    this.window = window;
    hosting = folder.header().hosting();
    harness = new Track("harness", window);
    idle = new Track("idle", window);
    loopback = new Track("loopback of the whole machine", window);
    disks = new Track("disks of the whole machine", window);
    pacing = new Track("pacing", window);
    folder.forEachSample(this::add);
    folder.forEachAccount(this::add);
  }

  boolean isEmpty() {
    return empty;
  }

  /** Containers count as started processes where those could be sampled, and else as a URL. */
  Hosting seenAs() {
    if (!contained()) {
      return hosting;
    }
    return nodes.isEmpty() ? Hosting.URL : Hosting.STARTED;
  }

  boolean contained() {
    return hosting == Hosting.CONTAINER;
  }

  Window window() {
    return window;
  }

  Track harness() {
    return harness;
  }

  /** Its processor time is that in which the machine's cores did nothing. */
  Track idle() {
    return idle;
  }

  Track loopback() {
    return loopback;
  }

  Track disks() {
    return disks;
  }

  /** The threads in an embedded store's JVM that never call it. */
  Track pacing() {
    return pacing;
  }

  /** The bytes a second that the machine's disks took, or were left to take. */
  @Nullable Double boundForDisks() {
    Double written = disks.mean(Rate.WRITTEN);
    return written == null ? null : written + dirtyGrowthBytes / (window.judgedNanos() / 1e9);
  }

  /** The store's processes where storebench can see them, and else its servers' own accounts. */
  List<Track> store() {
    return List.copyOf((seenAs() == Hosting.URL ? servers : nodes).values());
  }

  /** The node itself if it has a network of its own, and else its server's account. */
  Track networkOf(Track node) {
    return node.mean(Rate.IN) == null ? servers.getOrDefault(node.name(), node) : node;
  }

  /** The mean of all of {@link #store} together. */
  @Nullable Double total(Rate rate) {
    return sum(store(), track -> track.mean(rate));
  }

  /** What the store said after the load, before any request. */
  List<Account.Server> loaded() {
    return loaded;
  }

  /** The last that the store said in the judged phase. */
  List<Account.Server> latest() {
    return latest;
  }

  long latestNanos() {
    return latestNanos;
  }

  /** Null if there is no part, or one is null: the sum of the others would be too low. */
  static <T> @Nullable Double sum(Collection<T> parts, Function<T, @Nullable Number> figure) {
    double sum = 0;
    for (T part : parts) {
      Number number = figure.apply(part);
      if (number == null) {
        return null;
      }
      sum += number.doubleValue();
    }
    return parts.isEmpty() ? null : sum;
  }

  private void add(Sample sample) {
    long at = sample.atNanos();
    if (at < 0) {
      return;
    }
    empty = false;
    harness.add(at, sample.harness());
    idle.add(at, new Meter("", sample.idleMillis(), null, null, null, null, null, null));
    Long bytes = sample.loopbackBytes();
    loopback.add(at, new Meter("", null, null, null, null, null, bytes, bytes));
    pacing.add(at, new Meter("", sample.pacingMillis(), null, null, null, null, null, null));
    Sample.Disks all = sample.disks();
    if (all != null) {
      disks.add(
          at, new Meter("", null, null, null, all.readBytes(), all.writtenBytes(), null, null));
      long first = firstDirtyBytes == null ? all.dirtyBytes() : firstDirtyBytes;
      firstDirtyBytes = first;
      if (window.judges(sampledNanos, at)) {
        dirtyGrowthBytes = all.dirtyBytes() - first;
      }
    }
    sampledNanos = at;
    sample.nodes().forEach(node -> track(nodes, at, node));
  }

  private void add(Account account) {
    long at = account.atNanos();
    if (at < 0) {
      loaded = account.servers();
    } else {
      empty = false;
      account.servers().forEach(server -> track(servers, at, server.meter()));
    }
    if (window.judges(latestNanos, at)) {
      latest = account.servers();
      latestNanos = at;
    }
  }

  private void track(Map<String, Track> tracks, long atNanos, Meter meter) {
    tracks.computeIfAbsent(meter.name(), name -> new Track(name, window)).add(atNanos, meter);
  }
}
