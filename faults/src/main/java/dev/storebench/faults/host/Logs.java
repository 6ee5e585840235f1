package dev.storebench.faults.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;

/** Reads what a process has printed. */
public final class Logs {
  private static final int TAIL_BYTES = 4096;
  private static final int TAIL_LINES = 20;

  private Logs() {}

  /** The last lines of a log, for an error message. Secrets are not masked. */
  public static String lastLines(Path log) {
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
      long length = file.length();
      byte[] tail = new byte[(int) Math.min(length, TAIL_BYTES)];
      file.seek(length - tail.length);
      file.readFully(tail);
      List<String> lines = new String(tail, UTF_8).strip().lines().toList();
      // A line that was cut could show the end of a secret, which masking would then miss.
      int whole = tail.length < length && !lines.isEmpty() ? 1 : 0;
      return String.join(
          "\n", lines.subList(Math.max(whole, lines.size() - TAIL_LINES), lines.size()));
    } catch (IOException e) {
      return "(the log cannot be read: " + e.getMessage() + ")";
    }
  }
}
