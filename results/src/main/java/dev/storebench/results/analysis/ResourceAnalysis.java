package dev.storebench.results.analysis;

import dev.storebench.results.analysis.Track.Window;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Resources;
import dev.storebench.results.model.Resources.User;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a trial used of the machine, and the warnings that follow from it. */
record ResourceAnalysis(@Nullable Resources resources, List<Warning> warnings) {
  private static final Resources.Usage UNKNOWN =
      new Resources.Usage(null, null, null, null, null, null);

  static ResourceAnalysis of(TrialFolder folder, Events events, Totals totals) {
    TrialHeader header = folder.header();
    Phase phase = totals.undisturbed();
    Readings readings =
        new Readings(folder, new Window(phase.endNanos(), totals.whole().endNanos()));
    TrialEvent.Scale scale = events.last(TrialEvent.Scale.class).orElse(null);
    if (scale == null || readings.isEmpty() || phase.endNanos() == 0) {
      return new ResourceAnalysis(null, List.of());
    }
    DiskWrites writes = DiskWrites.check(readings, events);
    Costs costs = new Costs(readings, phase, readings.seenAs(), scale, writes);
    Footprint size = new Footprint(readings, events, header.hosting(), scale);
    Resources resources =
        new Resources(
            users(readings, header.hosting()),
            costs.cpuPerRequestMs(),
            costs.writeAmplification(),
            size.diskBytes(),
            size.memoryBytes(),
            size.bytesPerRecord(),
            size.dataToMemory(),
            new Bottlenecks(header, events, totals, readings, scale, size.dataToMemory())
                .likeliest(),
            Stream.concat(costs.notes().stream(), size.notes().stream()).distinct().toList());
    return new ResourceAnalysis(
        resources,
        Stream.of(
                PageCache.warning(readings, header.hosting(), phase, scale, size),
                Cores.sharing(readings, readings.seenAs(), scale.cores()))
            .flatMap(Optional::stream)
            .toList());
  }

  private static List<User> users(Readings readings, Hosting hosting) {
    boolean embedded = hosting == Hosting.IN_PROCESS;
    List<User> users = new ArrayList<>();
    users.add(user(readings.harness(), embedded ? " outside the load's JVM" : "", readings));
    for (Track node : readings.store()) {
      users.add(user(node, embedded ? " with the load" : "", readings));
    }
    users.add(user(readings.loopback(), "", readings));
    users.add(user(readings.disks(), "", readings));
    users.removeIf(
        user ->
            user.usage().equals(UNKNOWN)
                && user.points().stream().allMatch(point -> point.usage().equals(UNKNOWN)));
    return List.copyOf(users);
  }

  private static User user(Track track, String suffix, Readings readings) {
    Track network = readings.networkOf(track);
    return new User(track.name() + suffix, track.usage(network), track.points(network));
  }
}
