package dev.storebench.engine.run;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.InputException;
import dev.storebench.engine.data.Namespaces;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.engine.statements.Transcript;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.NodeException;
import dev.storebench.faults.container.Fleet;
import dev.storebench.faults.host.Host;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.statements.StatementWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Before anything is measured, tries each store and model of a workload of statements on a little
 * data. A rejected statement or a wrong answer then costs seconds, and no figure rests on one.
 */
public final class Preflight {
  /** A store that has only just started may take long over its first requests. */
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private static final int CONNECTIONS = 4;

  private record Pair(String workload, String store, String model) {
    static Pair of(TrialPlan trial) {
      return new Pair(
          trial.workload().name(), trial.store().name(), trial.workload().model().orElse(""));
    }

    String label() {
      return store + " / " + model;
    }
  }

  private final Plan plan;
  private final Progress progress;
  private final LongSupplier nanoClock;
  private final Interruption interruption = new Interruption();
  private final Map<Pair, TrialPlan> pairs = new LinkedHashMap<>();
  private final Map<Pair, Transcript> transcripts = new LinkedHashMap<>();
  private final Map<Pair, List<TrialEvent>> events = new HashMap<>();

  public Preflight(Plan plan, Progress progress) {
    this(plan, progress, System::nanoTime);
  }

  Preflight(Plan plan, Progress progress, LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.plan = plan;
    this.progress = progress;
    plan.trials().stream()
        .filter(trial -> trial.workload() instanceof StatementWorkload)
        .sorted(Comparator.comparing(trial -> Pair.of(trial).label()))
        .forEach(trial -> pairs.putIfAbsent(Pair.of(trial), trial));
  }

  /**
   * Returns false if it was interrupted. A store that cannot be reached is left to its trials.
   *
   * @throws InputException for a statement that a server rejects, and for answers that differ
   */
  public boolean run() {
    Provisions provisions = new Provisions(List.copyOf(pairs.values()), progress, interruption);
    Map<String, List<TrialPlan>> byStore =
        pairs.values().stream()
            .collect(
                Collectors.groupingBy(
                    trial -> trial.store().name(), TreeMap::new, Collectors.toList()));
    for (List<TrialPlan> own : byStore.values()) {
      if (!interruption.asked()) {
        tryStore(own, provisions);
      }
    }
    if (interruption.asked()) {
      return false;
    }
    rivalries().forEach(this::compare);
    return true;
  }

  /** Any thread may call it, and it returns at once. */
  public void interrupt() {
    interruption.ask();
  }

  /** Whether every pair could be tried. */
  public boolean reachedAll() {
    return transcripts.size() == pairs.size();
  }

  /** A line for each workload of statements, on the pairs that passed. */
  public List<String> findings() {
    if (pairs.isEmpty()) {
      return List.of("No workload here has statements.");
    }
    return rivalries().stream()
        .map(
            rivals ->
                "%s: %s %s %d answers."
                    .formatted(
                        rivals.get(0).workload(),
                        rivals.stream().map(Pair::label).collect(Collectors.joining(", ")),
                        rivals.size() == 1
                            ? "has no rival to compare with, and gave"
                            : "gave the same",
                        transcript(rivals.get(0)).entries().size()))
        .toList();
  }

  /** What a trial's record is to say of this. */
  List<TrialEvent> of(TrialPlan trial) {
    return events.getOrDefault(Pair.of(trial), List.of());
  }

  private void tryStore(List<TrialPlan> own, Provisions provisions) {
    TrialPlan any = own.get(0);
    progress.note("Checking the statements and their answers on " + any.store().name() + ".");
    Optional<String> lack = provisions.lack(any);
    if (lack.isPresent()) {
      own.forEach(trial -> unchecked(trial, lack.get()));
      return;
    }
    try (Host host = Host.open()) {
      StoreSettings store =
          any.hosting() == Hosting.CONTAINER
              ? any.store().withGateway(Fleet.gateway())
              : any.store();
      try (Cluster cluster = start(any, store, provisions, host)) {
        for (TrialPlan trial : own) {
          String location =
              cluster != null
                  ? cluster.url()
                  : store.url() != null
                      ? store.url()
                      : Files.createTempDirectory(host.scratch(), "data").toString();
          tryPair(
              trial,
              new Target(
                  store,
                  location,
                  Namespaces.fresh(),
                  trial.workload().layout(),
                  CONNECTIONS,
                  TIMEOUT));
        }
      }
    } catch (NodeException | IOException e) {
      own.forEach(trial -> unchecked(trial, String.valueOf(e.getMessage())));
    } catch (InterruptedException e) {
      interruption.ask();
    }
  }

  /** Null for a store without nodes of ours. */
  private @Nullable Cluster start(
      TrialPlan trial, StoreSettings store, Provisions provisions, Host host)
      throws IOException, NodeException, InterruptedException {
    Path logs = Files.createDirectory(host.scratch().resolve("logs"));
    return switch (trial.hosting()) {
      case STARTED ->
          interruption.during(
              () ->
                  Cluster.start(
                      trial.adapter().recipe().orElseThrow(),
                      provisions.installation(trial),
                      store,
                      host,
                      logs));
      case CONTAINER ->
          interruption.during(
              () -> provisions.containers(trial).start(trial, store, host, logs, event -> {}));
      default -> null;
    };
  }

  private void tryPair(TrialPlan trial, Target target) {
    Pair pair = Pair.of(trial);
    try {
      new Tryout(trial, target, progress, interruption, new Silence(nanoClock))
          .run()
          .ifPresent(transcript -> transcripts.put(pair, transcript));
    } catch (Tryout.Rejected e) {
      throw new InputException(
          plan.secrets()
              .mask(
                  "%s\nThat was on %s. Nothing was measured."
                      .formatted(e.getMessage(), pair.label())));
    } catch (StoreException e) {
      unchecked(trial, e.getMessage());
    }
  }

  private void unchecked(TrialPlan trial, String cause) {
    if (!interruption.asked() && !transcripts.containsKey(Pair.of(trial))) {
      warn(
          Pair.of(trial),
          "Its answers could not be checked before the run: "
              + cause.lines().findFirst().orElse(""));
    }
  }

  private Collection<List<Pair>> rivalries() {
    return transcripts.keySet().stream()
        .collect(Collectors.groupingBy(this::rivalry, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  /** The user's own stores need not hold the same data, so there only models are compared. */
  private List<String> rivalry(Pair pair) {
    boolean existing =
        Objects.requireNonNull(pairs.get(pair)).workload().layout().statements().existing();
    return List.of(pair.workload(), existing ? pair.store() : "");
  }

  /** Holds each to the answers that most pairs gave. */
  private void compare(List<Pair> rivals) {
    Pair usual =
        Collections.max(
            rivals,
            Comparator.comparingLong(
                pair -> rivals.stream().filter(other -> differing(other, pair).isEmpty()).count()));
    List<String> wrong = new ArrayList<>();
    for (Pair pair : rivals) {
      differing(pair, usual)
          .ifPresent(
              found ->
                  wrong.add(
                      "%s: %s disagrees: %s."
                          .formatted(found.place(), pair.label(), found.words())));
    }
    if (!wrong.isEmpty()) {
      throw new InputException(
          plan.secrets().mask(String.join("\n", wrong))
              + "\nNothing was measured. Mend the model, or if that operation's answers may differ, say so under \"answers\".");
    }
    for (Pair pair : rivals) {
      List<Transcript.Entry> entries = transcript(pair).entries();
      int withRows = (int) entries.stream().filter(entry -> !entry.rows().isEmpty()).count();
      add(pair, new TrialEvent.AnswersChecked(entries.size(), withRows, rivals.size()));
      if (!transcript(pair).alwaysEmpty().isEmpty()) {
        warn(
            pair,
            "In the check before the run, "
                + String.join(" and ", transcript(pair).alwaysEmpty())
                + " never returned a row. See that its parameters match the data.");
      }
    }
  }

  private Optional<Transcript.Disagreement> differing(Pair pair, Pair other) {
    return transcript(pair).against(transcript(other), other.label());
  }

  private Transcript transcript(Pair pair) {
    return Objects.requireNonNull(transcripts.get(pair));
  }

  private void warn(Pair pair, String message) {
    String masked = plan.secrets().mask(message);
    progress.note(pair.label() + ": " + masked);
    add(pair, new TrialEvent.Warned("answers-unchecked", masked));
  }

  private void add(Pair pair, TrialEvent event) {
    events.computeIfAbsent(pair, none -> new ArrayList<>()).add(event);
  }
}
