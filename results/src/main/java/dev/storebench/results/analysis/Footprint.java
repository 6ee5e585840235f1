package dev.storebench.results.analysis;

import dev.storebench.results.raw.Account.Server;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A store's size, over all its nodes, with sentences on what that is and is not. */
final class Footprint {
  /** Leaves room for a compressor that is a little luckier than the workload allows for. */
  private static final double LEAST_OF_INCOMPRESSIBLE = 0.9;

  private static final long STALE_NANOS = 1_000_000_000;

  private final Readings readings;
  private final Events events;
  private final Hosting hosting;
  private final TrialEvent.Scale scale;
  private final int startedNodes;
  private final List<String> notes = new ArrayList<>();
  private final @Nullable Double diskBytes;
  private final @Nullable Double memoryBytes;
  private final @Nullable Double bytesPerRecord;
  private final @Nullable Double dataToMemory;

  Footprint(Readings readings, Events events, Hosting hosting, TrialEvent.Scale scale) {
    this.readings = readings;
    this.events = events;
    this.hosting = hosting;
    this.scale = scale;
    startedNodes = events.last(TrialEvent.Formed.class).map(the -> the.nodes().size()).orElse(1);
    describe(readings.latest());
    diskBytes = sum(readings.latest(), Server::diskBytes);
    memoryBytes = findMemory();
    bytesPerRecord = findBytesPerRecord();
    dataToMemory = findDataToMemory();
  }

  @Nullable Long diskBytes() {
    return diskBytes == null ? null : Math.round(diskBytes);
  }

  @Nullable Long memoryBytes() {
    return memoryBytes == null ? null : Math.round(memoryBytes);
  }

  @Nullable Double bytesPerRecord() {
    return bytesPerRecord;
  }

  @Nullable Double dataToMemory() {
    return dataToMemory;
  }

  List<String> notes() {
    return notes;
  }

  private void describe(List<Server> servers) {
    if (servers.isEmpty()) {
      notes.add(
          hosting == Hosting.STATELESS
              ? "The store keeps nothing, so it has no size."
              : "The store did not say how large it is.");
      return;
    }
    servers.stream().map(Server::note).filter(note -> !note.isBlank()).forEach(notes::add);
    if (hosting != Hosting.URL && servers.size() != startedNodes) {
      notes.add("Not every node gave its size, so there is no total.");
    } else if (servers.size() > 1) {
      notes.add("Sizes are those of " + servers.size() + " nodes together, with every copy.");
    }
    if (servers.stream().anyMatch(Server::wholeServer)) {
      notes.add("The sizes are the whole server's, with any other data that it holds.");
    }
    long atNanos = readings.latestNanos();
    if (readings.window().judgedNanos() - atNanos > STALE_NANOS) {
      notes.add(
          "The store last gave its sizes "
              + (atNanos < 0 ? "after the load." : "at " + Words.number(atNanos / 1e9) + " s."));
    }
  }

  private @Nullable Double findMemory() {
    Double own = sum(readings.latest(), server -> server.meter().memoryBytes());
    if (own != null || (readings.seenAs() != Hosting.STARTED && hosting != Hosting.CHILD_JVM)) {
      return own;
    }
    Double processes = Readings.sum(readings.store(), Track::peakMemory);
    if (processes != null) {
      notes.add("The size in memory is the peak of the store's processes, without the page cache.");
    }
    return processes;
  }

  /** From the size after the load, since only then is the number of records known. */
  private @Nullable Double findBytesPerRecord() {
    List<Server> servers = readings.loaded();
    long records = events.last(TrialEvent.Loaded.class).map(the -> the.records()).orElse(0L);
    if (events.last(TrialEvent.Kept.class).filter(kept -> kept.reused() > 0).isPresent()) {
      notes.add("There is no space per record, since earlier trials may have added to the data.");
      return null;
    }
    if (records == 0 || servers.stream().anyMatch(Server::wholeServer)) {
      return null;
    }
    Double disk = sum(servers, Server::diskBytes);
    if (disk == null) {
      Double held = sum(servers, Server::dataBytes);
      if (held != null) {
        notes.add("After the load it held " + Words.bytes(held / records) + " of memory a record.");
      }
      return null;
    }
    if (disk / records < LEAST_OF_INCOMPRESSIBLE * scale.leastRecordBytes()) {
      notes.add("There is no space per record, since not all were on disk after the load.");
      return null;
    }
    return disk / records;
  }

  /** The {@code memory} of all started nodes together. */
  long givenBytes() {
    return scale.memoryBytes() * startedNodes;
  }

  private @Nullable Double findDataToMemory() {
    List<Server> servers = readings.latest();
    Double data =
        sum(servers, each -> each.dataBytes() == null ? each.diskBytes() : each.dataBytes());
    Double memory =
        hosting == Hosting.URL
            ? sum(servers, Server::limitBytes)
            : Double.valueOf((double) givenBytes());
    if (data == null || memory == null || memory <= 0) {
      return null;
    }
    notes.add(
        "Data to memory sets "
            + Words.bytes(data)
            + " against the "
            + Words.bytes(memory)
            + switch (hosting) {
              case URL -> " that the server may keep data in.";
              case CONTAINER -> " that the containers may use, their page cache included.";
              default ->
                  " that the store was given as memory. The page cache comes on top of that.";
            });
    return data / memory;
  }

  private @Nullable Double sum(List<Server> servers, Function<Server, @Nullable Number> figure) {
    return hosting == Hosting.URL || servers.size() == startedNodes
        ? Readings.sum(servers, figure)
        : null;
  }
}
