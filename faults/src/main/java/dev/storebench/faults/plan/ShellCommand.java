package dev.storebench.faults.plan;

import java.nio.file.Path;

/**
 * A line for {@code sh -c}.
 *
 * @param text with its variables filled in: run it, and never show or store it
 * @param written as it stands in the suite
 * @param folder where it runs
 */
public record ShellCommand(String text, String written, Path folder) {
  @Override
  public String toString() {
    return written;
  }
}
