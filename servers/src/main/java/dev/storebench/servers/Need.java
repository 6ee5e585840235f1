package dev.storebench.servers;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One piece of software as one store wants it.
 *
 * @param home if given, the only place to look
 * @param version the leading numbers that it must have
 */
record Need(
    String name, Supply supply, Shelf shelf, @Nullable Path home, @Nullable String version) {
  Source source() throws InterruptedException {
    if (home != null) {
      List<Source.Present> there = in(supply.under(home));
      return newest(there).map(Source.class::cast).orElse(notAtHome(there));
    }
    List<Source.Present> onMachine = in(supply.folders());
    Optional<Source.Present> found = newest(onMachine);
    if (found.isEmpty()) {
      found = cached();
    }
    if (found.isPresent()) {
      return found.get();
    }
    try {
      return new Source.Installable(name, supply.release(version), supply.means(version));
    } catch (UnavailableException e) {
      return new Source.Missing(
          "%s is not on this machine%s. %s".formatted(title(), others(onMachine), e.reason()));
    }
  }

  /** Installs it, unless another run has done so by the time that this one has its turn. */
  Source.Present install(Source.Installable plan, Duration pulse, Consumer<String> progress)
      throws UnavailableException, InterruptedException {
    try {
      return shelf.locked(
          () -> progress.accept("Waiting for another run that is installing " + name + "."),
          () -> {
            Optional<Source.Present> meanwhile = cached();
            return meanwhile.isPresent() ? meanwhile.get() : installAnew(plan, pulse, progress);
          });
    } catch (Installer.Failure e) {
      throw failure(e.getMessage() + ". " + supply.remedy(version) + "\n" + e.output());
    } catch (IOException e) {
      throw failure(
          "%s. Set XDG_CACHE_HOME to a folder that you can write to, with room for it."
              .formatted(e));
    }
  }

  private Source.Present installAnew(
      Source.Installable plan, Duration pulse, Consumer<String> progress)
      throws IOException, UnavailableException, InterruptedException {
    shelf.sweep();
    Path root = shelf.newRoot(plan.version());
    progress.accept(
        "Installing %s %s into %s"
            .formatted(Versions.named(name, plan.version()), plan.means(), root));
    try {
      Installer installer = new Installer(shelf.log(), pulse, progress);
      supply.install(version, root, installer);
      List<Source.Present> there = in(supply.under(root));
      Optional<Source.Present> installed = newest(there);
      if (installed.isEmpty()) {
        throw failure(
            "the package has no working %s%s. %s"
                .formatted(supply.files(), others(there), supply.remedy(version)));
      }
      shelf.markWhole(root);
      progress.accept(
          "Installed %s in %d s."
              .formatted(Versions.named(name, installed.get().version()), installer.seconds()));
      return installed.get();
    } finally {
      shelf.sweep();
    }
  }

  /** An old version that one store once asked for does not become the default for the others. */
  private Optional<Source.Present> cached() throws InterruptedException {
    List<Path> roots = version == null ? shelf.whole(supply.release(null)) : shelf.whole();
    return newest(in(roots.stream().flatMap(root -> supply.under(root).stream()).toList()));
  }

  private List<Source.Present> in(List<Path> folders) throws InterruptedException {
    List<Source.Present> found = new ArrayList<>();
    for (Path folder : folders.stream().distinct().toList()) {
      found.addAll(supply.in(folder));
    }
    return found;
  }

  /** Of equal versions, the first. */
  private Optional<Source.Present> newest(List<Source.Present> found) {
    return found.stream()
        .filter(it -> Versions.fits(it.version(), version))
        .reduce((best, it) -> Versions.compare(it.version(), best.version()) > 0 ? it : best);
  }

  private Source.Missing notAtHome(List<Source.Present> there) {
    return new Source.Missing(
        "%s is not under its home, %s%s. %s"
            .formatted(
                title(),
                home,
                others(there),
                there.isEmpty()
                    ? "Give the folder of an installation with "
                        + supply.files()
                        + ", or remove 'home'."
                    : "Change 'home' or 'version'."));
  }

  private static String others(List<Source.Present> found) {
    return found.isEmpty()
        ? ""
        : found.stream()
            .map(
                it ->
                    it.version() == null
                        ? "one in " + it.folder() + " whose --version fails"
                        : it.version())
            .distinct()
            .collect(joining(", ", " (only ", ")"));
  }

  private UnavailableException failure(String cause) {
    return new UnavailableException(title() + " could not be installed: " + cause);
  }

  private String title() {
    return Versions.named(name, version);
  }
}
