package dev.storebench.results.report;

import dev.storebench.results.model.Loss;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent.AnswersChecked;
import dev.storebench.results.raw.TrialEvent.Audited;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The wording of what workloads expect afterwards, and of the check of answers before a run. */
final class Audits {
  private static final int MOST_NAMED = 3;

  private Audits() {}

  /**
   * For each workload that was audited: the pairs that went wrong at their worst, then the rest.
   */
  static List<Answer> answers(Trials trials) {
    Map<String, List<TrialResult>> byWorkload = byWorkload(trials);
    List<Answer> answers = new ArrayList<>();
    byWorkload.forEach(
        (workload, own) -> {
          if (own.stream().anyMatch(trial -> !trial.audits().isEmpty())) {
            List<String> sentences = sentences(own, trials);
            answers.add(
                new Answer(
                    byWorkload.size() > 1 ? "Data afterwards, in " + workload : "Data afterwards",
                    sentences,
                    sentences.size() > 1));
          }
        });
    return answers;
  }

  static boolean wentWrong(TrialResult trial) {
    return wrong(trial) > 0;
  }

  /** The mark of a pair whose data went wrong in this workload with no fault at all; else empty. */
  static String flag(Pair pair, String workload, Trials trials) {
    List<Audited> audits =
        trials.all().stream()
            .filter(trial -> trial.pair().equals(pair) && trial.workload().equals(workload))
            .filter(trial -> !Losses.hadFault(trial))
            .flatMap(trial -> trial.audits().stream())
            .filter(audit -> Loss.wrong(audit) > 0)
            .toList();
    if (audits.isEmpty()) {
      return "";
    }
    return audits.stream().anyMatch(audit -> count(audit.lost()) > 0) ? "loses data" : "wrong data";
  }

  /** Such as "12 of 3,400 items were lost, and 2 were there twice.", and then the example. */
  static String sentences(Audited audit) {
    if (!Loss.verified(audit)) {
      return "The "
          + audit.name()
          + " are "
          + Words.NOT_VERIFIED
          + ": their read-back did not finish.";
    }
    if (audit.checked() == 0) {
      return "There were no " + audit.name() + " to check.";
    }
    String of =
        (audit.sampled() ? " of a sample of " : " of ")
            + Numbers.count(audit.checked())
            + " "
            + audit.name();
    long differing = count(audit.differing());
    String text =
        audit.kind() == Audited.Kind.AGREED
            ? Numbers.count(differing)
                + of
                + (differing == 1 ? " differs" : " differ")
                + " between the two reads."
            : ids(audit, of);
    return audit.example() == null
        ? text
        : text + " For example, " + Words.sentence(audit.example());
  }

  /** What the check before the run compared: mostly one line a workload. */
  static List<String> checkedAnswers(Trials trials) {
    Map<String, List<TrialResult>> byWorkload = byWorkload(trials);
    List<String> lines = new ArrayList<>();
    byWorkload.forEach(
        (workload, own) -> {
          String lead = "Before the run" + (byWorkload.size() > 1 ? " of " + workload : "") + ", ";
          Map<AnswersChecked, Set<Pair>> alike = new LinkedHashMap<>();
          for (TrialResult trial : own) {
            if (trial.answers() != null) {
              alike.computeIfAbsent(trial.answers(), unused -> new TreeSet<>()).add(trial.pair());
            }
          }
          long all = own.stream().map(TrialResult::pair).distinct().count();
          alike.forEach((checked, pairs) -> lines.add(lead + checkedAnswers(checked, pairs, all)));
        });
    return lines;
  }

  private static String checkedAnswers(AnswersChecked checked, Set<Pair> pairs, long all) {
    if (checked.pairs() < 2 || checked.answers() == 0) {
      return "there was nothing to compare the answers of " + names(pairs) + " with.";
    }
    String answers =
        Words.counted(checked.answers(), "answer")
            + " ("
            + Numbers.count(checked.withRows())
            + " not empty)";
    // Pairs of joined runs were compared only with those of their own run.
    return pairs.size() == checked.pairs()
        ? (pairs.size() == all && all > MOST_NAMED ? "all " + all + " pairs" : names(pairs))
            + " gave the same "
            + answers
            + "."
        : names(pairs)
            + " gave the same "
            + answers
            + " as "
            + Words.counted(checked.pairs() - 1, "other pair")
            + ".";
  }

  private static List<String> sentences(List<TrialResult> own, Trials trials) {
    Map<Pair, List<TrialResult>> byPair =
        own.stream()
            .collect(Collectors.groupingBy(TrialResult::pair, TreeMap::new, Collectors.toList()));
    List<String> sentences = new ArrayList<>();
    Map<String, Set<Pair>> alike = new TreeMap<>();
    byPair.forEach(
        (pair, all) -> {
          List<TrialResult> wrong = all.stream().filter(Audits::wentWrong).toList();
          if (wrong.isEmpty()) {
            alike.computeIfAbsent(withoutWrong(all), unused -> new TreeSet<>()).add(pair);
            return;
          }
          TrialResult worst = Collections.max(wrong, Comparator.comparingLong(Audits::wrong));
          sentences.add(
              pair.label()
                  + (Losses.hadFault(worst) ? "" : ", with no fault")
                  + (all.size() == 1
                      ? ": "
                      : ", went wrong in "
                          + wrong.size()
                          + " of "
                          + all.size()
                          + " trials. At worst ("
                          + trials.label(worst).detail()
                          + "): ")
                  + worst.audits().stream()
                      .filter(audit -> Loss.wrong(audit) > 0 || !Loss.verified(audit))
                      .map(Audits::sentences)
                      .collect(Collectors.joining(" ")));
        });
    List<Map.Entry<String, Set<Pair>>> fewestFirst =
        alike.entrySet().stream()
            .sorted(Comparator.comparingInt(same -> same.getValue().size()))
            .toList();
    for (int i = 0; i < fewestFirst.size(); i++) {
      Set<Pair> pairs = fewestFirst.get(i).getValue();
      boolean rest = i == fewestFirst.size() - 1 && pairs.size() > MOST_NAMED;
      String who =
          rest
              ? (sentences.isEmpty() ? "All " : "The other ") + pairs.size() + " pairs"
              : names(pairs);
      sentences.add(who + ": " + fewestFirst.get(i).getKey());
    }
    if (own.stream().anyMatch(trial -> wentWrong(trial) && Losses.hadFault(trial))) {
      sentences.add(
          "These counts cover the whole trial. A run without faults shows whether the fault is the cause.");
    }
    return sentences;
  }

  /** Of one pair's trials, in none of which anything was found wrong. */
  private static String withoutWrong(List<TrialResult> all) {
    // A trial that ended before its read-back has no audit at all.
    long unfinished =
        all.stream()
            .filter(
                trial ->
                    (trial.status() != Status.COMPLETE && trial.audits().isEmpty())
                        || !trial.audits().stream().allMatch(Loss::verified))
            .count();
    if (unfinished > 0) {
      return Words.NOT_VERIFIED
          + (all.size() == 1 ? "" : " in " + unfinished + " of " + all.size() + " trials")
          + ", as the read-back did not finish.";
    }
    List<String> held =
        all.stream()
            .flatMap(trial -> trial.audits().stream())
            .filter(audit -> audit.checked() > 0)
            .map(Audits::held)
            .distinct()
            .toList();
    return held.isEmpty() ? "there was nothing to check." : String.join("; ", held) + ".";
  }

  private static String held(Audited audit) {
    return "all "
        + audit.name()
        + " checked "
        + switch (audit.kind()) {
          case RETURNED -> "were there, once each";
          case TAKEN -> "were done, once each";
          case AGREED -> "agree between the two reads";
        };
  }

  private static String ids(Audited audit, String of) {
    long lost = count(audit.lost());
    long repeated = count(audit.repeated());
    long unanswered = audit.unanswered();
    return Numbers.count(lost)
        + of
        + were(lost)
        + "lost"
        + (repeated == 0
            ? ""
            : ", and "
                + Numbers.count(repeated)
                + were(repeated)
                + (audit.kind() == Audited.Kind.TAKEN ? "done twice" : "there twice"))
        + (lost == 0 || unanswered == 0
            ? ""
            : "; "
                + Words.counted(unanswered, "take")
                + (audit.sampled()
                    ? " in all got no answer"
                    : " got no answer, and may have removed as many"))
        + ".";
  }

  private static Map<String, List<TrialResult>> byWorkload(Trials trials) {
    return trials.all().stream()
        .collect(Collectors.groupingBy(TrialResult::workload, TreeMap::new, Collectors.toList()));
  }

  private static String names(Set<Pair> pairs) {
    return Words.listed(pairs.stream().map(Pair::label).toList());
  }

  private static long wrong(TrialResult trial) {
    return trial.audits().stream().mapToLong(Loss::wrong).sum();
  }

  private static String were(long count) {
    return count == 1 ? " was " : " were ";
  }

  private static long count(@Nullable Long count) {
    return Objects.requireNonNullElse(count, 0L);
  }
}
