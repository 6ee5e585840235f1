package dev.storebench.results.report;

import com.fasterxml.jackson.databind.SequenceWriter;
import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.results.model.DrillResult;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Promotion;
import dev.storebench.results.model.FaultResult.Redundancy;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Meanwhile;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.Percentiles;
import dev.storebench.results.model.Resources;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Cluster;
import dev.storebench.results.model.TrialResult.Counters;
import dev.storebench.results.model.TrialResult.LoadedSample;
import dev.storebench.results.model.TrialResult.Probe;
import dev.storebench.results.model.TrialResult.Stale;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent.Audited;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** summary.csv: one row a trial. Columns that no trial has, such as a fault's, are left out. */
final class SummaryCsv {
  private SummaryCsv() {}

  static void write(Trials trials, Writer out) throws IOException {
    List<CsvRow> rows = trials.all().stream().map(SummaryCsv::row).toList();
    Set<String> columns = new LinkedHashSet<>(CsvRow.TRIAL_COLUMNS);
    rows.forEach(row -> columns.addAll(row.columns()));
    try (SequenceWriter csv = CsvRow.open(columns, out)) {
      for (CsvRow row : rows) {
        row.writeTo(csv);
      }
    }
  }

  private static CsvRow row(TrialResult trial) {
    CsvRow row =
        asked(CsvRow.of(trial), trial.asked())
            .text("loop", Names.of(trial.loop()))
            .text("status", Names.of(trial.status()))
            .text("valid", String.valueOf(trial.valid()))
            .text("cause", trial.cause())
            .text(
                "warnings",
                trial.warnings().stream().map(Warning::code).collect(Collectors.joining(" ")))
            .text("slo_met", Objects.toString(trial.sloMet(), ""));
    Cluster cluster = trial.cluster();
    if (cluster != null) {
      row.text("topology", cluster.topology())
          .count("nodes", (long) cluster.nodes().size())
          .text("failure_timers", Failover.timers(cluster));
    }
    figures(row, "", trial.whole());
    Figures baseline = trial.baseline();
    if (baseline != null) {
      figures(row, "baseline_", baseline);
    }
    for (int i = 0; i < trial.faults().size(); i++) {
      fault(row, "fault" + (i + 1) + "_", trial.faults().get(i));
    }
    Probe probe = trial.probe();
    if (probe != null) {
      lost(row.count("probe_acknowledged", probe.acknowledged()), "probe_lost", probe.lost());
    } else if (Losses.hadFault(trial)) {
      lost(row, "probe_lost", null);
    }
    LoadedSample loaded = trial.loaded();
    if (loaded != null) {
      lost(row.count("loaded_checked", loaded.checked()), "loaded_lost", loaded.lost());
    }
    Counters counters = trial.counters();
    if (counters != null) {
      row.count("counters_checked", counters.checked())
          .count("counters_acknowledged", counters.acknowledged());
      lost(row, "counters_lost", counters.lost());
      lost(row, "counters_excess", counters.excess());
    }
    for (int i = 0; i < trial.audits().size(); i++) {
      audit(row, "audit" + (i + 1) + "_", trial.audits().get(i));
    }
    Stale stale = trial.stale();
    if (stale != null) {
      row.count("stale_probe_reads", stale.reads())
          .count("stale_reads", stale.share() == null ? null : stale.stale())
          .measured("stale_share", stale.share())
          .measured("stale_max_age_s", stale.maxAgeS());
    }
    if (trial.resources() != null) {
      resources(row, trial.resources());
    }
    return row;
  }

  /** A share is in words, since a spreadsheet would make a number of "60%". */
  private static CsvRow asked(CsvRow row, Rate asked) {
    return switch (asked.kind()) {
      case FIXED -> row.exact("asked", asked.amount());
      case SHARE -> row.text("asked", asked.label());
      case FIND, MAX -> row.text("asked", Names.of(asked.kind()));
    };
  }

  private static void resources(CsvRow row, Resources used) {
    row.measured("cpu_per_request_ms", used.cpuPerRequestMs())
        .measured("write_amplification", used.writeAmplification())
        .count("disk_bytes", used.diskBytes())
        .count("memory_bytes", used.memoryBytes())
        .measured("bytes_per_record", used.bytesPerRecord())
        .measured("data_to_memory", used.dataToMemory())
        .text("bottleneck", used.bottleneck().name());
  }

  private static void figures(CsvRow row, String prefix, Figures figures) {
    long scheduled = figures.requests().scheduled();
    Percentiles latency = figures.latencyMs();
    row.requests(prefix, figures.requests())
        .measured(prefix + "throughput", scheduled == 0 ? null : figures.throughput())
        .latency(prefix + "p50_ms", latency.p50(), scheduled)
        .latency(prefix + "p90_ms", latency.p90(), scheduled)
        .latency(prefix + "p99_ms", latency.p99(), scheduled)
        .latency(prefix + "p999_ms", latency.p999(), scheduled)
        .latency(prefix + "max_ms", latency.max(), scheduled)
        .latency(prefix + "ok_p99_ms", figures.okLatencyMs().p99(), scheduled)
        .latency(prefix + "service_p99_ms", figures.serviceTimeMs().p99(), scheduled)
        .text(
            prefix + "few_samples",
            figures.fewSamples().stream().map(Percentile::label).collect(Collectors.joining(" ")));
  }

  private static void fault(CsvRow row, String prefix, FaultResult fault) {
    row.text(prefix + "do", fault.kind())
        .text(prefix + "nodes", String.join(" ", fault.nodes()))
        .exact(prefix + "at_s", fault.atS())
        .measured(prefix + "outage_s", fault.outageS())
        .measured(prefix + "read_outage_s", fault.readOutageS())
        .measured(prefix + "write_outage_s", fault.writeOutageS())
        .text(prefix + "recovery", Names.of(fault.recovery()))
        .measured(prefix + "recovery_s", fault.recoveryS())
        .measured(prefix + "after_restart_s", fault.afterRestartS())
        .measured(prefix + "rejoin_s", fault.rejoinS())
        .count(prefix + "missed", fault.missed());
    Redundancy redundancy = fault.redundancy();
    if (redundancy != null) {
      Optional<Promotion> first = fault.heir();
      row.text(prefix + "promoted", first.map(Promotion::node).orElse(null))
          .exact(prefix + "promoted_at_s", first.map(Promotion::atS).orElse(null))
          .text(prefix + "redundancy", Names.of(redundancy))
          .measured(prefix + "redundancy_s", fault.redundancyS())
          .measured(prefix + "catch_up_s", fault.catchUpS());
    }
    if (fault.drill() != null) {
      drill(row, prefix, fault.drill(), fault.meanwhile());
    }
  }

  private static void drill(
      CsvRow row, String prefix, DrillResult drill, @Nullable Meanwhile meanwhile) {
    row.text(prefix + "outcome", Names.of(drill.outcome()))
        .measured(prefix + "took_s", drill.tookS())
        .measured(prefix + "serving_s", drill.servingS())
        .count(prefix + "moved_bytes", drill.movedBytes())
        .count(prefix + "moved_items", drill.movedItems());
    if (meanwhile != null) {
      row.latency(prefix + "p99_ms", meanwhile.p99Ms(), meanwhile.requests().scheduled())
          .measured(prefix + "goodput", meanwhile.goodput());
    }
    if (drill.backupBytes() != null) {
      row.count(prefix + "backup_bytes", drill.backupBytes())
          .measured(
              prefix + "restore_s",
              drill.restores().isEmpty() ? null : drill.restores().get(0).restoreS())
          .text(prefix + "verified", Boolean.toString(drill.whyUnverified().isEmpty()));
    }
  }

  private static void audit(CsvRow row, String prefix, Audited audit) {
    row.text(prefix + "name", audit.name()).count(prefix + "checked", audit.checked());
    lost(row, prefix + "lost", audit.lost());
    lost(row, prefix + "repeated", audit.repeated());
    lost(row, prefix + "differing", audit.differing());
    row.count(prefix + "unanswered", audit.unanswered());
  }

  private static void lost(CsvRow row, String column, @Nullable Long lost) {
    row.text(column, lost == null ? Words.NOT_VERIFIED : lost.toString());
  }
}
