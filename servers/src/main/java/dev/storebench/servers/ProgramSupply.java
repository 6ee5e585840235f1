package dev.storebench.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;

import dev.storebench.adapters.api.Software;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Executables, which tell their own version, and come from conda-forge. */
record ProgramSupply(Software.Programs software, Machine machine) implements Supply {
  private static final Duration VERSION_LIMIT = Duration.ofMinutes(1);

  @Override
  public String files() {
    return String.join(" and ", software.executables());
  }

  @Override
  public List<Path> folders() {
    List<Path> folders = new ArrayList<>(machine.path());
    folders.addAll(Machine.expand(software.folders()));
    if (software.executables().contains("java")) {
      folders.addAll(machine.javaFolders());
    }
    return folders;
  }

  @Override
  public List<Path> under(Path root) {
    return List.of(root.resolve("bin"), root);
  }

  @Override
  public List<Source.Present> in(Path folder) throws InterruptedException {
    // Links are not followed: Debian's redis-server is one, and acts by the name it is called by.
    Map<String, Path> programs =
        software.executables().stream().collect(toMap(name -> name, folder::resolve));
    if (!programs.values().stream().allMatch(Machine::runs)) {
      return List.of();
    }
    String version = version(folder.resolve(software.executables().get(0)));
    return List.of(
        new Source.Present(
            software.name(), version, folder, new Installation(programs, List.of())));
  }

  @Override
  public String packageName() {
    return Objects.requireNonNullElse(software.condaPackage(), software.executables().get(0));
  }

  @Override
  public @Nullable String release(@Nullable String wanted) {
    return wanted;
  }

  @Override
  public String means(@Nullable String wanted) throws UnavailableException {
    return "from conda-forge with " + conda(wanted).getFileName();
  }

  @Override
  public void install(@Nullable String wanted, Path root, Installer installer)
      throws IOException, UnavailableException, InterruptedException {
    installer.run(
        List.of(
            conda(wanted).toString(),
            "create",
            "-y",
            "-p",
            root.toString(),
            "--override-channels",
            "-c",
            "conda-forge",
            wanted == null ? packageName() : packageName() + "=" + wanted));
  }

  /** A system's package has one version, which need not be the one that the suite picked. */
  @Override
  public String remedy(@Nullable String wanted) {
    return Objects.equals(wanted, software.version())
        ? "To get it yourself: " + software.install()
        : "Give the folder of that version as 'home', or remove 'version' and run: "
            + software.install();
  }

  private Path conda(@Nullable String wanted) throws UnavailableException {
    if (software.condaPackage() == null) {
      throw new UnavailableException(remedy(wanted));
    }
    return Stream.of("micromamba", "mamba", "conda")
        .flatMap(name -> machine.program(name).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new UnavailableException(
                    "With micromamba, mamba or conda on PATH, storebench installs it. "
                        + remedy(wanted)));
  }

  private static @Nullable String version(Path program) throws InterruptedException {
    try {
      Process process =
          new ProcessBuilder(program.toString(), "--version")
              .redirectError(Redirect.DISCARD)
              .start();
      try {
        process.getOutputStream().close();
        boolean told =
            process.waitFor(VERSION_LIMIT.toSeconds(), TimeUnit.SECONDS)
                && process.exitValue() == 0;
        return told
            ? Versions.in(new String(process.getInputStream().readAllBytes(), ISO_8859_1))
            : null;
      } finally {
        Installer.end(process);
      }
    } catch (IOException e) {
      return null;
    }
  }
}
