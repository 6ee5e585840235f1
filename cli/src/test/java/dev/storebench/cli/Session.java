package dev.storebench.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** What one command line gave, run inside the test's JVM. */
record Session(int exitCode, String out, String err) {
  static Session of(Object... arguments) {
    return in(Map.of("PW", "hunter2"), arguments);
  }

  static Session in(Map<String, String> environment, Object... arguments) {
    Map<String, String> withoutEngine = new HashMap<>(Map.of("STOREBENCH_HOST", "process"));
    withoutEngine.putAll(environment);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Shell shell = new Shell(new PrintWriter(out), new PrintWriter(err), withoutEngine, 0);
    int exitCode =
        Main.execute(shell, Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    return new Session(exitCode, out.toString(), err.toString());
  }
}
