package dev.storebench.results.analysis;

import dev.storebench.config.Criteria;
import dev.storebench.config.YamlReader;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.folder.MadeTrial.Script;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Takes made trials through a run folder on disk to their results. */
abstract class Scenes {
  static final Script HEALTHY = (number, at, write) -> Answer.FAST;

  @TempDir Path folder;
  private int runs;

  /** Refuses at once between each pair of seconds. */
  static Script down(double... edges) {
    return (number, at, write) -> {
      for (int i = 0; i < edges.length; i += 2) {
        if (at >= edges[i] && at < edges[i + 1]) {
          return Answer.REFUSED;
        }
      }
      return Answer.FAST;
    };
  }

  /** Answers all that came in the meantime when it thaws. */
  static Script frozen(double from, double to) {
    return (number, at, write) -> at >= from && at < to ? Answer.ok(to - at + 0.001) : Answer.FAST;
  }

  static List<String> codes(TrialResult trial) {
    return trial.warnings().stream().map(TrialResult.Warning::code).toList();
  }

  RunResult run(String criteria, MadeTrial... trials) {
    RunFolder run = MadeTrial.newRun(folder.resolve("run-" + runs++));
    for (MadeTrial trial : trials) {
      trial.writeTo(run);
    }
    run.end(Status.COMPLETE);
    return Analysis.of(
        RunFolder.open(run.path()),
        Criteria.read(
            new YamlReader(Map.of())
                .flag("suite", "test", "{" + criteria + "}")
                .section(Criteria.KEYS)));
  }

  TrialResult trial(MadeTrial trial) {
    return trial("", trial);
  }

  TrialResult trial(String criteria, MadeTrial trial) {
    return run(criteria, trial).trials().get(0);
  }
}
