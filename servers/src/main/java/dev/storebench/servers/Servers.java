package dev.storebench.servers;

import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets a recipe's software: from the store's {@code home} if it has one, else from the machine,
 * else from the user's cache, else by installing it there. It never gives another version than the
 * one asked for. Safe for many threads and many processes.
 */
public final class Servers {
  private static final Duration PULSE = Duration.ofSeconds(10);

  private final Machine machine;
  private final Duration pulse;

  Servers(Machine machine, Duration pulse) {
    this.machine = machine;
    this.pulse = pulse;
  }

  /** Takes {@code PATH}, {@code JAVA_HOME} and the cache's place from the given variables. */
  public Servers(Map<String, String> environment) {
    this(new Machine(environment, Path.of(System.getProperty("java.home"))), PULSE);
  }

  public static Servers ofThisUser() {
    return new Servers(System.getenv());
  }

  /** The folder that installs go to. It may not exist yet. */
  public Path cache() {
    return machine.cache().resolve("servers");
  }

  /** Where each piece would come from. Installs nothing, and writes nothing. */
  public List<Source> find(List<Software> software, StoreSettings settings)
      throws InterruptedException {
    List<Source> sources = new ArrayList<>();
    for (Need need : needs(software, settings)) {
      sources.add(need.source());
    }
    return sources;
  }

  /**
   * Finds every piece, and installs those that are not there, unless one cannot be had at all. An
   * interrupt ends the install and removes what it made.
   *
   * @param progress gets whole lines, and none when there is nothing to install
   */
  public Installation get(
      List<Software> software, StoreSettings settings, Consumer<String> progress)
      throws UnavailableException, InterruptedException {
    List<Need> needs = needs(software, settings);
    List<Source> sources = find(software, settings);
    List<String> missing =
        sources.stream().filter(Source.Missing.class::isInstance).map(Source::text).toList();
    if (!missing.isEmpty()) {
      throw new UnavailableException(String.join(" Also, ", missing));
    }
    Map<String, Path> programs = new HashMap<>();
    List<Path> jars = new ArrayList<>();
    for (int i = 0; i < needs.size(); i++) {
      Source.Present present =
          sources.get(i) instanceof Source.Installable plan
              ? needs.get(i).install(plan, pulse, progress)
              : (Source.Present) sources.get(i);
      programs.putAll(present.files().programs());
      jars.addAll(present.files().jars());
    }
    return new Installation(programs, jars);
  }

  private List<Need> needs(List<Software> software, StoreSettings settings) {
    List<Need> needs = new ArrayList<>();
    for (Software piece : software) {
      needs.add(
          needs.isEmpty()
              ? need(piece, settings.home(), settings.version())
              : need(piece, null, null));
    }
    return needs;
  }

  private Need need(Software software, @Nullable String home, @Nullable String picked) {
    Supply supply;
    String version = picked;
    if (software instanceof Software.Programs programs) {
      supply = new ProgramSupply(programs, machine);
      version = picked == null ? programs.version() : picked;
    } else {
      supply = new JarSupply((Software.Jars) software, machine);
    }
    return new Need(
        software.name(),
        supply,
        new Shelf(cache().resolve(supply.packageName())),
        home == null ? null : Path.of(home),
        version);
  }
}
