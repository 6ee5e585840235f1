package dev.storebench.faults.plan;

import dev.storebench.config.Secrets;
import java.nio.file.Path;

/**
 * A line for {@code sh -c}.
 *
 * @param text with its variables filled in: run it, and never show or store it
 * @param written as it stands in the suite
 * @param folder where it runs
 */
public record ShellCommand(String text, String written, Path folder) {
  /** As it is written, without the passwords of its URLs. */
  public String shown() {
    return Secrets.maskUrls(written);
  }

  @Override
  public String toString() {
    return shown();
  }
}
