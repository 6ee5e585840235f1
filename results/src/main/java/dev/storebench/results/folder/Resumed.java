package dev.storebench.results.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** resumed.json: each time that a run was taken up again, with the trials that were set aside. */
record Resumed(List<Resumption> resumptions) {
  static final String FILE = "resumed.json";
  static final String SET_ASIDE = "set-aside";

  static List<Resumption> read(Path run) {
    Path file = run.resolve(FILE);
    return Files.exists(file) ? Json.read(file, Resumed.class).resumptions() : List.of();
  }

  /** Notes one more resumption, and then moves its unfinished trials aside. */
  static void add(
      Path run,
      Map<TrialFolder, String> unfinished,
      Instant now,
      String version,
      Environment environment)
      throws IOException {
    List<Resumption> all = new ArrayList<>(read(run));
    String aside = SET_ASIDE + "/" + (all.size() + 1) + "/";
    List<Resumption.Attempt> attempts = new ArrayList<>();
    unfinished.forEach(
        (trial, cause) ->
            attempts.add(new Resumption.Attempt(aside + trial.path().getFileName(), cause)));
    all.add(new Resumption(now, version, environment, attempts));
    Json.replace(run.resolve(FILE), new Resumed(all));
    for (TrialFolder trial : unfinished.keySet()) {
      Files.move(
          trial.path(),
          Files.createDirectories(run.resolve(aside)).resolve(trial.path().getFileName()));
    }
  }
}
