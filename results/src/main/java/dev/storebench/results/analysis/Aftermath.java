package dev.storebench.results.analysis;

import dev.storebench.config.Names;
import dev.storebench.results.model.DrillResult;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Episode;
import dev.storebench.results.model.FaultResult.Recovery;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.Slice;
import dev.storebench.results.raw.TrialEvent.FaultStruck;
import dev.storebench.results.raw.TrialEvent.NodesBack;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What followed one fault, up to the next fault or the end of the measured phase. */
final class Aftermath {
  /** A full store answers all the time, so it leaves no gap as long as this. */
  private static final long STALL_NANOS = 500_000_000L;

  /**
   * A fault that struck within the measured phase.
   *
   * @param fromNanos the earliest that an outage of this fault can start
   * @param seenNanos the latest that it can have struck; later than noted only for a polled command
   * @param healNanos when the undo began, even if that was after the measured phase
   * @param until where its figures end; the next fault has the slice in which it strikes
   */
  record Strike(
      String kind,
      FaultStruck struck,
      long fromNanos,
      long seenNanos,
      @Nullable Long healNanos,
      @Nullable NodesBack back,
      Copies copies,
      @Nullable DrillResult drill,
      long untilNanos,
      int until) {}

  /** How the reads or the writes fared over the whole trial. */
  record Service(Health health, Gaps gaps) {}

  /**
   * What is the same for all of a trial's faults.
   *
   * @param varying null if the rate was steady
   * @param unmeasurable why the baseline is of no use; null if it is sound
   * @param lostRecords of the sample of loaded records
   * @param lostByNanos a fault whose figures end before this time did not lose them
   */
  record Scene(
      Service reads,
      Service writes,
      @Nullable Outgrowth varying,
      long endNanos,
      long settleNanos,
      @Nullable Double baselineP99Ms,
      @Nullable String unmeasurable,
      long lostRecords,
      long lostByNanos,
      Meanwhiles meanwhiles) {}

  private record Finding(Recovery recovery, @Nullable String reason) {}

  private final Strike strike;
  private final Scene scene;
  private final List<Health> lanes;
  private final long atNanos;
  private final int at;
  private final @Nullable Long healNanos;
  private final List<Stretch> troubles;
  private final List<Stretch> episodes;
  private final Finding finding;
  private final int troubleEnd;
  private final Span during;
  private final Span after;
  private final Stretch lasted;
  private final Span meanwhile;

  /** Its {@link #spans} must then be filled. */
  Aftermath(Strike strike, Scene scene) {
    this.strike = strike;
    this.scene = scene;
    lanes = List.of(scene.reads().health(), scene.writes().health());
    long begunNanos = strike.struck().atNanos();
    Long heal = strike.healNanos();
    healNanos = heal != null && heal < scene.endNanos() ? heal : null;
    troubles =
        Stretch.joined(lanes.stream().flatMap(lane -> episodesOf(lane).stream()).toList(), 0);
    episodes = Stretch.joined(troubles, (scene.settleNanos() - 1) / Slice.NANOS);
    // A status may lag behind the trouble that it reports.
    long troubleNanos =
        episodes.isEmpty() ? strike.untilNanos() : episodes.get(0).from() * Slice.NANOS;
    atNanos = Math.max(begunNanos, Math.min(strike.seenNanos(), troubleNanos));
    at = sliceOf(atNanos);
    finding = finding();
    troubleEnd = finding.recovery() == Recovery.RECOVERED ? lastEpisodeEnd() : strike.until();
    during = new Span(at, troubleEnd);
    after = new Span(troubleEnd, strike.until());
    lasted =
        new Stretch(
            at,
            Math.min(
                strike.until(), healNanos == null ? Integer.MAX_VALUE : sliceOf(healNanos) + 1));
    meanwhile = new Span(lasted.from(), lasted.to());
  }

  static int sliceOf(long nanos) {
    return Math.toIntExact(Math.max(0, nanos) / Slice.NANOS);
  }

  Stream<Span> spans() {
    return Stream.of(during, after, meanwhile);
  }

  FaultResult result() {
    boolean recovered = finding.recovery() == Recovery.RECOVERED;
    boolean judged = finding.recovery() != Recovery.NOT_MEASURABLE && scene.unmeasurable() == null;
    Double readOutageS = outageS(scene.reads());
    Double writeOutageS = outageS(scene.writes());
    Long heal = healNanos != null && healNanos < strike.untilNanos() ? healNanos : null;
    long recoveredNanos = endOfLast(episodes.stream().filter(this::beganBeforeHeal).toList());
    long rejoinedNanos = endOfLast(episodes.stream().filter(e -> !beganBeforeHeal(e)).toList());
    NodesBack back = strike.back();
    Long undo = strike.healNanos();
    Long inStepNanos = strike.copies().inStepNanos();
    return new FaultResult(
        strike.kind(),
        strike.struck().nodes(),
        atNanos / 1e9,
        Seconds.of(healNanos),
        (strike.untilNanos() - atNanos) / 1e9,
        longer(readOutageS, writeOutageS),
        readOutageS,
        writeOutageS,
        finding.recovery(),
        finding.reason(),
        recovered ? Math.max(0, recoveredNanos - atNanos) / 1e9 : null,
        recovered && heal != null && recoveredNanos > heal ? (recoveredNanos - heal) / 1e9 : null,
        recovered && heal != null && strike.untilNanos() - heal >= scene.settleNanos()
            ? Math.max(0, rejoinedNanos - heal) / 1e9
            : null,
        promotions(),
        strike.copies().redundancy(),
        inStepNanos == null ? null : (inStepNanos - atNanos) / 1e9,
        strike.copies().catchUpS(),
        back == null ? null : back.atNanos() / 1e9,
        back != null && undo != null ? (back.atNanos() - undo) / 1e9 : null,
        back == null ? null : Seconds.of(back.jvmStartNanos()),
        judged ? lanes.stream().mapToLong(lane -> lane.bad(at, troubleEnd)).sum() : null,
        scene.baselineP99Ms(),
        during.p99Millis(),
        after.p99Millis(),
        recovered && lanes.stream().anyMatch(l -> l.p99AboveLimit(troubleEnd, strike.until())),
        limitMs(scene.reads().health()),
        limitMs(scene.writes().health()),
        lanes.stream()
            .filter(Health::hasTraffic)
            .map(lane -> lane.windowSlices(at) * Slice.NANOS / 1e9)
            .max(Double::compare)
            .orElse(null),
        episodes.stream().map(this::timed).toList(),
        lasted.to() > lasted.from() ? scene.meanwhiles().of(lasted, meanwhile) : null,
        strike.drill());
  }

  /** A new shard's first leader takes over from nobody. */
  private List<FaultResult.Promotion> promotions() {
    List<String> added = strike.kind().equals("add-node") ? strike.struck().nodes() : List.of();
    return strike.copies().promotions().stream()
        .filter(one -> !added.contains(one.node()))
        .toList();
  }

  /** Says so if a lull hid the strike, the heal or a part of the trouble. */
  Optional<Warning> lullWarning() {
    Outgrowth varying = scene.varying();
    if (varying == null) {
      return Optional.empty();
    }
    Optional<String> nothingDue =
        firstLull(varying.offered()).map(lull -> "No request was due " + lull.words());
    for (Health lane : lanes) {
      if (nothingDue.isEmpty() && lane.due(at, strike.until()) > 0) {
        nothingDue =
            firstLull(lane.offered())
                .map(lull -> "No " + Names.of(lane.lane()) + " were due " + lull.words());
      }
    }
    return nothingDue.map(
        lull ->
            new Warning(
                "fault-in-lull",
                "%s, so the figures of the %s at %s s may be off by as long. To see all of a fault, strike while requests are due."
                    .formatted(lull, strike.kind(), Words.number(atNanos / 1e9))));
  }

  private Optional<Stretch> firstLull(Offered offered) {
    Stream<Stretch> moments =
        Stream.concat(Stream.of(atNanos), Stream.ofNullable(healNanos))
            .map(nanos -> new Stretch(sliceOf(nanos), sliceOf(nanos) + 2));

    Stream<Stretch> troubled = episodes.stream().map(one -> new Stretch(one.from(), one.to() + 1));
    return Stream.concat(troubled, moments)
        .map(range -> new Stretch(range.from(), Math.min(range.to(), strike.until())))
        .flatMap(range -> offered.firstLull(range).stream())
        .findFirst();
  }

  private List<Stretch> episodesOf(Health lane) {
    return scene.unmeasurable() != null
        ? List.of()
        : lane.episodes(sliceOf(strike.struck().atNanos()), strike.until());
  }

  /** What a steady rate would find, less what lulls and a grown rate leave open. */
  private Finding finding() {
    Finding found = steadyFinding();
    Outgrowth varying = scene.varying();
    if (varying == null || lostRecords() || found.recovery() == Recovery.NOT_MEASURABLE) {
      return found;
    }
    if (troubles.isEmpty()) {
      if (passedInLull()) {
        return new Finding(Recovery.NOT_MEASURABLE, "No request was due while the fault lasted.");
      }
      return cutShort(varying.offered(), at) ? tooLittleTraffic("the fault") : found;
    }
    Stretch last = troubles.get(troubles.size() - 1);
    Optional<String> caveat = varying.caveat(last);
    if (last.from() > at + Offered.SLICES_A_SECOND && varying.explains(last) && !hasOutage(last)) {
      return new Finding(
          Recovery.NOT_MEASURABLE,
          caveat.orElseThrow() + " The load cannot be told from the fault. Strike after a peak.");
    }
    if (found.recovery() == Recovery.NOT_RECOVERED) {
      return new Finding(found.recovery(), found.reason() + caveat.map(" "::concat).orElse(""));
    }
    boolean unwatched =
        lanes.stream()
            .anyMatch(
                lane ->
                    episodesOf(lane).stream().anyMatch(one -> cutShort(lane.offered(), one.to())));
    return unwatched ? tooLittleTraffic("the trouble " + last.words()) : found;
  }

  private boolean cutShort(Offered offered, int from) {
    return offered.watchedNanos(from, strike.until()) < scene.settleNanos();
  }

  private Finding tooLittleTraffic(String since) {
    return new Finding(
        Recovery.NOT_MEASURABLE,
        "After %s, requests were due for less than the %s that recovery needs."
            .formatted(since, Words.time((double) scene.settleNanos())));
  }

  /** Whether the fault came and went with nothing due. */
  private boolean passedInLull() {
    Outgrowth varying = scene.varying();
    Long heal = healNanos;
    return varying != null
        && heal != null
        && varying.offered().lullAt(at).filter(lull -> heal < lull.toNanos()).isPresent();
  }

  private boolean hasOutage(Stretch trouble) {
    return Stream.of(scene.reads(), scene.writes())
        .anyMatch(
            service ->
                longestGapNanos(
                        service, trouble.fromNanos(), trouble.fromNanos(), trouble.toNanos())
                    >= STALL_NANOS);
  }

  private boolean lostRecords() {
    return scene.lostRecords() > 0 && strike.untilNanos() >= scene.lostByNanos();
  }

  private Finding steadyFinding() {
    long watchedNanos = strike.untilNanos() - atNanos;
    boolean followed = strike.untilNanos() < scene.endNanos();
    if (lostRecords()) {
      return new Finding(
          Recovery.NOT_RECOVERED,
          "The store lost " + Words.count(scene.lostRecords()) + " of the loaded records checked.");
    }
    if (scene.unmeasurable() != null) {
      return new Finding(Recovery.NOT_MEASURABLE, scene.unmeasurable());
    }
    if (episodes.isEmpty()) {
      boolean idle = lanes.stream().allMatch(lane -> lane.due(at, strike.until()) == 0);
      return idle || watchedNanos < scene.settleNanos()
          ? new Finding(
              Recovery.NOT_MEASURABLE,
              "The "
                  + Words.time((double) watchedNanos)
                  + (followed ? " until the next fault" : " after the fault")
                  + " are too few to judge.")
          : new Finding(Recovery.RECOVERED, null);
    }
    long healthyNanos = strike.untilNanos() - endOfLast(episodes);
    if (healthyNanos >= scene.settleNanos()) {
      return new Finding(Recovery.RECOVERED, null);
    }
    String healthy =
        lastEpisodeEnd() == strike.until()
                || lanes.stream().allMatch(lane -> lane.due(lastEpisodeEnd(), strike.until()) == 0)
            ? "."
            : ": it was healthy for the last "
                + Words.time((double) healthyNanos)
                + ", and recovery needs "
                + Words.time((double) scene.settleNanos())
                + ".";
    return new Finding(
        Recovery.NOT_RECOVERED,
        "Not recovered in "
            + Words.time((double) watchedNanos)
            + (followed ? ", when the next fault struck" : "")
            + healthy);
  }

  /** With no good request between the fault and an episode, the heal cannot have caused it. */
  private boolean beganBeforeHeal(Stretch episode) {
    return healNanos == null
        || healNanos >= strike.untilNanos()
        || episode.from() < sliceOf(healNanos)
        || lanes.stream()
            .allMatch(lane -> lane.due(at + 1, episode.from()) == lane.bad(at + 1, episode.from()));
  }

  private int lastEpisodeEnd() {
    return episodes.isEmpty() ? at : episodes.get(episodes.size() - 1).to();
  }

  private long endOfLast(List<Stretch> stretches) {
    return stretches.stream().mapToLong(this::endNanos).max().orElse(0);
  }

  /** Episodes go by due times, so one that runs into a lull lasts while its requests wait. */
  private long endNanos(Stretch stretch) {
    long endNanos = stretch.toNanos();
    for (Service service : List.of(scene.reads(), scene.writes())) {
      Optional<Stretch> lull =
          lullAt(service, stretch.to()).filter(one -> one.from() > stretch.from());
      endNanos = Math.max(endNanos, lull.map(service.gaps()::downUntilNanos).orElse(0L));
    }
    return Math.min(endNanos, strike.untilNanos());
  }

  private Optional<Stretch> lullAt(Service service, int slice) {
    return scene.varying() == null ? Optional.empty() : service.health().offered().lullAt(slice);
  }

  private long longestGapNanos(Service service, long struckNanos, long fromNanos, long untilNanos) {
    return service
        .gaps()
        .longestNanos(
            struckNanos,
            fromNanos,
            untilNanos,
            nanos -> lullAt(service, sliceOf(nanos)).isPresent());
  }

  private Episode timed(Stretch stretch) {
    return new Episode(stretch.from() * Slice.NANOS / 1e9, endNanos(stretch) / 1e9);
  }

  private @Nullable Double outageS(Service service) {
    long nanos =
        longestGapNanos(
            service, strike.struck().atNanos(), strike.fromNanos(), strike.untilNanos());
    boolean unseen =
        service.health().due(at, strike.until()) == 0
            || (nanos == 0 && troubles.isEmpty() && passedInLull());
    return unseen ? null : nanos / 1e9;
  }

  private @Nullable Double limitMs(Health lane) {
    return lane.hasTraffic() ? lane.limitNanos() / 1e6 : null;
  }

  private static @Nullable Double longer(@Nullable Double a, @Nullable Double b) {
    return a == null || (b != null && b > a) ? b : a;
  }
}
