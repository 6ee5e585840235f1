package dev.storebench.results.analysis;

import dev.storebench.config.Criteria;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Recovery;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.TrialResult.Counters;
import dev.storebench.results.model.TrialResult.LoadedSample;
import dev.storebench.results.model.TrialResult.Probe;
import dev.storebench.results.model.TrialResult.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Holds a trial's figures against what is required. What was not measured misses.
 *
 * @param judged the baseline's figures with faults, and else the whole phase's
 * @param operations the same for each operation of the workload
 */
record Requirements(
    Figures judged, Map<String, Figures> operations, List<FaultResult> faults, ReadBacks found) {

  List<Verdict> verdicts(Criteria.Require require) {
    List<Verdict> verdicts = new ArrayList<>();
    if (require.p99() != null) {
      verdicts.add(p99(require.p99()));
    }
    if (require.throughput() != null) {
      verdicts.add(throughput("", judged, require.throughput()));
    }
    if (require.recovery() != null) {
      verdicts.add(recovery(require.recovery()));
    }
    if (require.lost() != null) {
      verdicts.add(lost(require.lost()));
    }
    require
        .operations()
        .forEach(
            (name, own) -> {
              Figures figures = operations.get(name);
              if (figures != null && own.p99() != null) {
                verdicts.add(p99(name, figures, own.p99()));
              }
              if (figures != null && own.throughput() != null) {
                verdicts.add(throughput(name, figures, own.throughput()));
              }
            });
    return List.copyOf(verdicts);
  }

  Verdict p99(Duration most) {
    return p99("", judged, most);
  }

  /** The operation is empty for all requests together. */
  private Verdict p99(String operation, Figures figures, Duration most) {
    String key = key(operation, "p99");
    String subject = subject(operation, "p99");
    double limit = most.toNanos() / 1e6;
    String required = "; at most " + Words.number(limit) + " ms is required.";
    Double p99 = figures.latencyMs().p99();
    if (p99 != null) {
      return new Verdict(
          key, p99 <= limit, subject + " was " + Words.beside(p99, limit) + " ms" + required);
    }
    Requests requests = figures.requests();
    String cause =
        requests.scheduled() == 0
            ? "no request was measured"
            : Words.percent(requests.notOkShare()) + " of requests were not ok";
    return new Verdict(key, false, subject + " was not met, as " + cause + required);
  }

  private Verdict throughput(String operation, Figures figures, double least) {
    return new Verdict(
        key(operation, "throughput"),
        figures.throughput() >= least,
        subject(operation, "throughput")
            + " was "
            + Words.beside(figures.throughput(), least)
            + " a second; at least "
            + Words.number(least)
            + " is required.");
  }

  private Verdict recovery(Duration most) {
    double limit = most.toNanos() / 1e9;
    List<FaultResult> applicable =
        faults.stream().filter(fault -> fault.recovery() != Recovery.NOT_APPLICABLE).toList();
    if (applicable.isEmpty()) {
      return new Verdict("recovery", false, "No fault struck, so recovery was not measured.");
    }
    String required = "at most " + Words.number(limit) + " s is required.";
    double worst = 0;
    for (FaultResult fault : applicable) {
      if (fault.recoveryS() == null) {
        return new Verdict(
            "recovery",
            false,
            "The fault \""
                + fault.kind()
                + "\" has no recovery time; "
                + required
                + " "
                + fault.reason());
      }
      worst = Math.max(worst, fault.recoveryS());
      worst = Math.max(worst, Objects.requireNonNullElse(fault.rejoinS(), 0.0));
    }
    return new Verdict(
        "recovery",
        worst <= limit,
        "Recovery took " + Words.beside(worst, limit) + " s; " + required);
  }

  private Verdict lost(long most) {
    List<String> parts = new ArrayList<>();
    long lost = 0;
    long excess = 0;
    Probe probe = found.probe();
    if (probe != null) {
      if (probe.lost() == null) {
        return unverified("the probe's writes could not be read back");
      }
      if (probe.acknowledged() == 0) {
        return unverified("the store acknowledged no probe write");
      }
      lost += probe.lost();
      parts.add(share(probe.lost(), probe.acknowledged(), "probe writes"));
    }
    LoadedSample loaded = found.loaded();
    if (loaded != null) {
      if (loaded.lost() == null) {
        return unverified("the loaded records could not be read back");
      }
      if (loaded.checked() > 0) {
        lost += loaded.lost();
        parts.add(share(loaded.lost(), loaded.checked(), "loaded records checked"));
      }
    }
    Counters counters = found.counters();
    if (counters != null) {
      if (counters.lost() == null || counters.excess() == null) {
        return unverified("the counters could not be read back");
      }
      lost += counters.lost() + counters.excess();
      excess = counters.excess();
      parts.add(share(counters.lost(), counters.acknowledged(), "increments checked"));
    }
    if (parts.isEmpty()) {
      return unverified("nothing was read back");
    }
    return new Verdict(
        "lost",
        lost <= most,
        "The store lost "
            + Words.listed(parts)
            + (excess > 0 ? ", and applied " + Words.count(excess) + " too many" : "")
            + "; the limit is "
            + Words.count(most)
            + ".");
  }

  private String subject(String operation, String figure) {
    return (faults.isEmpty() ? "The " : "The baseline's ")
        + figure
        + (operation.isEmpty() ? "" : " of " + operation);
  }

  private static String key(String operation, String figure) {
    return operation.isEmpty() ? figure : operation + "." + figure;
  }

  private static String share(long part, long whole, String what) {
    return Words.count(part) + " of " + Words.count(whole) + " " + what;
  }

  private static Verdict unverified(String cause) {
    return new Verdict("lost", false, "Losses were not verified, as " + cause + ".");
  }
}
