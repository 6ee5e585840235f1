package dev.storebench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.config.Secrets;
import dev.storebench.config.YamlReader;
import dev.storebench.servers.Servers;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * What a command has of its caller.
 *
 * @param out for results
 * @param err for progress and errors
 * @param columns the width of the terminal behind {@code err}; 0 if there is none
 */
record Shell(PrintWriter out, PrintWriter err, Map<String, String> environment, int columns) {
  /** Starts the line that says why a command failed. */
  static final String FAILURE = "storebench: ";

  /** The launcher measures the terminal, since Java can say nothing of stderr. */
  static Shell ofThisProcess() {
    return new Shell(
        new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        System.getenv(),
        Integer.getInteger("storebench.columns", 0));
  }

  void fail(String message) {
    err.println(FAILURE + Secrets.maskUrls(message));
  }

  void warn(String sentence) {
    err.println("Warning: " + sentence);
  }

  Servers servers() {
    return new Servers(environment);
  }

  YamlReader yaml() {
    return new YamlReader(environment);
  }
}
