package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.workloads.YcsbJob;
import dev.storebench.workloads.YcsbSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import picocli.CommandLine.Option;

/** YCSB's own flags. Most set a property, and of two that set the same the later wins. */
final class YcsbArguments {
  static final String CLASS_PATH = "-cp";

  @Option(
      names = "-P",
      paramLabel = "FILE",
      description = "A file of properties. Repeats, and a later one wins.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = CLASS_PATH,
      paramLabel = "JARS",
      description = "Jars, or folders of them, joined by colons. As --jar.")
  List<String> classPath = new ArrayList<>();

  private final List<Value> properties = new ArrayList<>();
  private final List<String> jvmArguments = new ArrayList<>();

  @Option(names = "-p", paramLabel = "NAME=VALUE", description = "A property. Wins over the files.")
  void property(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      // It may be a password, so it is not quoted.
      throw new InputException(
          "-p takes NAME=VALUE with no space around the =, as in -p recordcount=1000.");
    }
    set("-p", text.substring(0, equals), text.substring(equals + 1));
  }

  @Option(names = "-threads", paramLabel = "COUNT", description = "Client threads. Default: 1.")
  void threads(String count) {
    set("-threads", "threadcount", count);
  }

  @Option(
      names = "-target",
      paramLabel = "RATE",
      description = "Operations a second, of all threads together. Default: as many as possible.")
  void target(String rate) {
    set("-target", "target", rate);
  }

  @Option(names = "-s", description = "Print status lines to stderr.")
  void status(boolean unused) {
    set("-s", "status", "true");
  }

  @Option(names = "-l", paramLabel = "LABEL", description = "Start each status line with this.")
  void label(String label) {
    set("-l", "label", label);
  }

  @Option(
      names = "-jvm-args",
      paramLabel = "OPTIONS",
      description = "Options for the JVM that sends the load, such as '-Xmx4g'.")
  void jvm(String options) {
    jvmArguments.addAll(
        new StringTokenizer(options)
            .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
            .getTokenList());
  }

  @Option(names = "-db", hidden = true)
  void db(String className) {
    set("-db", "db", className);
  }

  @Option(names = "-t", hidden = true)
  void transactions(boolean unused) {
    set("-t", "dotransactions", "true");
  }

  @Option(names = "-load", hidden = true)
  void load(boolean unused) {
    set("-load", "dotransactions", "false");
  }

  /** Reads the files, and refuses flags that contradict the command's first two words. */
  YcsbSettings settings(YcsbJob.Kind kind, String binding) {
    for (Value flag : properties) {
      if (flag.key().equals("dotransactions") && flag.truth() != (kind == YcsbJob.Kind.RUN)) {
        throw flag.error("this contradicts \"" + Names.of(kind) + "\". Remove it.");
      }
      if (flag.key().equals("db") && !isClassOf(binding, flag.text())) {
        throw flag.invalid(
            "YCSB's classes cannot be run, and the binding names the store. Remove it");
      }
    }
    return new YcsbSettings(files, properties);
  }

  List<String> jvmArguments() {
    return jvmArguments;
  }

  private static boolean isClassOf(String binding, String className) {
    String store = binding.replaceFirst("\\d*-.*", "");
    return className
        .toLowerCase(Locale.ROOT)
        .matches(
            "(site|com\\.yahoo)\\.ycsb\\.db\\.(\\w+\\.)?" + Pattern.quote(store) + "\\w*client");
  }

  private void set(String flag, String name, String text) {
    properties.add(Value.text(name, Place.of(flag), text));
  }
}
