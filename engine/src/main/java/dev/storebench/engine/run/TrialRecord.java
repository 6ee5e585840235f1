package dev.storebench.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.config.Secrets;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Sample;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The parent's side of a trial's folder: its events, and how it ended. */
final class TrialRecord {
  private final TrialFolder folder;
  private final Secrets secrets;
  private final Progress progress;
  private @Nullable String failure;

  TrialRecord(TrialFolder folder, Secrets secrets, Progress progress) {
    this.folder = folder;
    this.secrets = secrets;
    this.progress = progress;
  }

  Path path() {
    return folder.path();
  }

  Path logs() {
    return folder.logs();
  }

  Secrets secrets() {
    return secrets;
  }

  void append(TrialEvent event) {
    folder.append(event);
  }

  void append(Sample sample) {
    folder.append(sample);
  }

  void append(Account account) {
    folder.append(account);
  }

  /** Only the first cause is kept: later ones follow from it. */
  void fail(String cause) {
    if (failure == null) {
      failure = secrets.mask(cause);
      progress.note(failure);
    }
  }

  boolean failed() {
    return failure != null;
  }

  Status end(boolean interrupted) {
    maskCommandLogs();
    Status status =
        interrupted ? Status.INTERRUPTED : failure == null ? Status.COMPLETE : Status.FAILED;
    folder.append(new TrialEvent.Ended(status, failure));
    return status;
  }

  /** A user's script may print a password, as under {@code set -x}. */
  private void maskCommandLogs() {
    try (DirectoryStream<Path> logs = Files.newDirectoryStream(logs(), "fault-*.log")) {
      for (Path log : logs) {
        Files.writeString(log, secrets.mask(new String(Files.readAllBytes(log), UTF_8)));
      }
    } catch (IOException e) {
      fail("Could not mask the passwords in the commands' logs: " + e.getMessage());
    }
  }
}
