package dev.storebench.engine.run;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Zones;
import dev.storebench.engine.data.Namespaces;
import dev.storebench.engine.plan.Rendezvous;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.engine.trial.News;
import dev.storebench.engine.trial.Order;
import dev.storebench.engine.trial.Phase;
import dev.storebench.engine.trial.TrialSpec;
import dev.storebench.engine.usage.Sampler;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.LiveNode;
import dev.storebench.faults.cluster.NodeException;
import dev.storebench.faults.cluster.Restorer;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.run.FaultRunner;
import dev.storebench.faults.run.Readiness;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.YcsbJob;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One trial, seen from the parent: start the nodes, follow the trial's JVM, run the faults. */
final class TrialRunner {
  /** How long a trial's JVM may stay silent once it is told to stop. */
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

  /** The same while it removes its data from a user's own server. */
  private static final Duration REMOVE_PATIENCE = Duration.ofSeconds(60);

  /** For a generator's JVM to start, connect and meet the others. */
  private static final Duration GENERATOR_LEAD = Duration.ofSeconds(30);

  private static final Set<Hosting> ON_OUR_DISK =
      Set.of(Hosting.IN_PROCESS, Hosting.CHILD_JVM, Hosting.STARTED);

  private final TrialPlan plan;
  private final Provisions provisions;
  private final TrialRecord record;
  private final Progress progress;
  private final Interruption interruption;
  private final LongSupplier nanoClock;

  private final Restores restores;
  private final String namespace = Namespaces.fresh();

  private @Nullable Cluster cluster;
  private @Nullable Restorer restorer;
  private @Nullable DataFolder disk;
  private @Nullable Promotions promotions;
  private boolean nodesLeft;
  private Phase phase = Phase.STARTING;
  private boolean dataLeft;
  private boolean interrupted;

  TrialRunner(
      TrialPlan plan,
      Provisions provisions,
      TrialRecord record,
      Progress progress,
      Interruption interruption,
      LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.plan = plan;
    this.provisions = provisions;
    this.record = record;
    this.progress = progress;
    this.interruption = interruption;
    restores = new Restores(record, progress);
  }

  /** Runs it. {@code followsAnother} is whether an earlier trial has had the same store. */
  Status run(boolean followsAnother) {
    progress.phase(Phase.STARTING, 0);
    Optional<String> lack = provisions.lack(plan);
    if (lack.isPresent()) {
      record.fail("Could not start the store: " + lack.get());
      return record.end(false);
    }
    try (Host host = Host.open()) {
      if (followsAnother && plan.hosting() == Hosting.URL) {
        awaitReady(host);
        awaitTurn();
      }
      measure(host, start(host));
    } catch (NodeException e) {
      record.fail("Could not start the store: " + e.getMessage());
    } catch (IOException | UncheckedIOException e) {
      record.fail("Could not run the trial: " + e.getMessage());
    } catch (RuntimeException e) {
      // A recipe runs in this JVM, and its fault must not cost the other stores their trials.
      record.fail("Could not run the trial: " + e);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (dataLeft && plan.hosting() == Hosting.URL) {
      record.append(new TrialEvent.Warned("data-left", Namespaces.leftBehind(namespace)));
    }
    if (disk != null) {
      disk.shortage().ifPresent(this::warnOfTheDisk);
    }
    return record.end(interrupted);
  }

  private void awaitReady(Host host) throws IOException, InterruptedException {
    interruption.during(
        () -> {
          Readiness.await(plan.striking(), host, record.logs());
          return true;
        });
  }

  /** Until then the first generator may be healing the store, which the others cannot see. */
  private void awaitTurn() throws IOException, InterruptedException {
    Rendezvous rendezvous = plan.rendezvous();
    if (rendezvous != null) {
      Duration left = Duration.between(Instant.now(), rendezvous.startAt()).minus(GENERATOR_LEAD);
      interruption.during(
          () -> {
            Thread.sleep(Math.max(0, left.toMillis()));
            return true;
          });
    }
  }

  private void warnOfTheDisk(String sentence) {
    record.append(new TrialEvent.Warned("disk-nearly-full", sentence));
    progress.note(sentence);
  }

  private Hosted start(Host host) throws IOException, NodeException, InterruptedException {
    if (!(plan.workload() instanceof YcsbJob) && ON_OUR_DISK.contains(plan.hosting())) {
      disk = new DataFolder(host.scratch(), nanoClock);
      disk.checkRoom(plan);
      record.append(disk.syncCost());
    }
    Hosted store =
        interruption.during(() -> Hosted.start(plan, namespace, provisions, host, record));
    cluster = store.cluster();
    restorer = store.restorer();
    String topology = plan.store().replication().topology();
    if (cluster != null && topology != null) {
      record.append(Briefs.formed(topology, cluster));
    }
    return store;
  }

  private void measure(Host host, Hosted store) throws IOException, InterruptedException {
    Target target = plan.target(store.settings(), store.location(), namespace);
    FaultNotes notes =
        new FaultNotes(plan.faults(), record, progress, restores, store.jvmStartNanos());
    FaultRunner faults =
        new FaultRunner(plan.striking(), cluster, plan.ownSeed(), host, record.logs(), notes);
    TrialSpec spec = Briefs.spec(plan, target, record);
    try (TrialJvm jvm = TrialJvm.start(host, store.clients(), plan, spec, record);
        Sampler sampler = new Sampler(plan, spec.baselineNanos(), cluster, jvm.pid())) {
      follow(jvm, faults, sampler, target);
    } finally {
      faults.abandon();
      if (cluster != null) {
        cluster.close();
      }
    }
    if (cluster != null && promotions != null) {
      promotions
          .of(cluster.roster().stream().filter(LiveNode::launched).toList())
          .forEach(record::append);
    }
  }

  private void follow(TrialJvm jvm, FaultRunner faults, Sampler sampler, Target target)
      throws IOException, InterruptedException {
    boolean stopping = false;
    Silence silence = new Silence(nanoClock);
    while (true) {
      News news = jvm.poll();
      if (news instanceof News.Done) {
        return;
      }
      // First, since a store that the disk has failed says only what followed from that.
      if (disk != null) {
        disk.full().ifPresent(record::fail);
      }
      if (news instanceof News.Verified && !stopping) {
        restoreNext(target).ifPresent(jvm::order);
      } else if (news != null) {
        hear(news, jvm, faults, sampler);
      }
      if (news != null) {
        silence.broken();
      }
      Optional<String> hang = silence.overrun(plan, phase);
      if (hang.isPresent() && phase == Phase.STOPPING) {
        // All is measured, and only the data stays.
        return;
      }
      hang.ifPresent(record::fail);
      // Without its reaper, Testcontainers removes the containers at the first sign of Ctrl-C.
      if (cluster != null && !interruption.asked()) {
        cluster.unaskedDeath().ifPresent(record::fail);
      }
      if (!stopping && (interruption.asked() || record.failed())) {
        stopping = true;
        interrupted = interruption.asked();
        // In this order, so that the undo falls after the end of what is measured.
        jvm.order(new Order.Stop());
        faults.abandon();
      }
      if (stopping && jvm.sinceOrder().compareTo(patience()) > 0) {
        return;
      }
    }
  }

  private Duration patience() {
    if (phase == Phase.STOPPING) {
      return REMOVE_PATIENCE;
    }
    // Ctrl-C is a usual end of a YCSB run, whose figures come once its last requests have ended.
    return phase == Phase.MEASURING && plan.workload() instanceof YcsbJob
        ? STOP_PATIENCE.plus(plan.timeout())
        : STOP_PATIENCE;
  }

  private void hear(News news, TrialJvm jvm, FaultRunner faults, Sampler sampler)
      throws IOException {
    if (news instanceof News.Happened happened) {
      record.append(
          happened.event() instanceof TrialEvent.Described said ? placed(said) : happened.event());
    } else if (news instanceof News.Accounted accounted) {
      record.append(accounted.account());
    } else if (news instanceof News.PhaseBegan began) {
      phase = began.phase();
      progress.phase(phase, began.total());
    } else if (news instanceof News.Advanced advanced) {
      progress.advance(advanced.done(), advanced.detail());
    } else if (news instanceof News.Noted noted) {
      progress.note(noted.line());
    } else if (news instanceof News.Creating || news instanceof News.Removed) {
      dataLeft = news instanceof News.Creating;
    } else if (news instanceof News.Scheduled scheduled) {
      restores.start(scheduled.originNanos());
      faults.start(scheduled.originNanos());
      sampler.start(
          scheduled.originNanos(),
          record::append,
          trouble -> progress.note("Resources are no longer sampled: " + trouble));
      if (cluster != null && plan.store().replication().topology() != null) {
        Recipe recipe = plan.adapter().recipe().orElseThrow();
        promotions =
            cluster
                .ground()
                .clockLead()
                .map(lead -> Promotions.since(recipe, scheduled.originNanos(), lead))
                .orElse(null);
      }
    } else if (news instanceof News.Failed failed) {
      record.fail(failed.cause());
    } else if (news instanceof News.Measured && !record.failed() && heal(faults)) {
      sampler.finish();
      jvm.order(new Order.Finish());
    }
  }

  /** What the store says of itself, and where its nodes are. */
  private TrialEvent.Described placed(TrialEvent.Described said) {
    Zones zones = plan.store().zones();
    if (zones != null && cluster != null) {
      return Briefs.zoned(said, zones, cluster);
    }
    return plan.hosting() == Hosting.CONTAINER ? provisions.containers(plan).describe(said) : said;
  }

  /** The next order; none if Ctrl-C or a failure ends the trial. */
  private Optional<Order> restoreNext(Target original) throws IOException {
    try {
      return Optional.of(
          interruption.<Order, NodeException>during(
              () -> {
                if (!nodesLeft) {
                  nodesLeft = true;
                  restores.leave(Objects.requireNonNull(cluster));
                }
                return restores
                    .next(Objects.requireNonNull(restorer), original)
                    .orElse(new Order.Finish());
              }));
    } catch (NodeException e) {
      record.fail("Could not restore a backup: " + e.getMessage());
    } catch (InterruptedException e) {
      interrupted = true;
    }
    return Optional.empty();
  }

  /** Returns false if Ctrl-C came first. */
  private boolean heal(FaultRunner faults) throws IOException {
    if (!plan.faults().isEmpty()) {
      progress.phase(Phase.HEALING, 0);
    }
    try {
      return interruption.during(
          () -> {
            faults.finish();
            return !interruption.asked();
          });
    } catch (InterruptedException e) {
      return false;
    }
  }
}
