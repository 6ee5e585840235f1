package dev.storebench.servers;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where one piece of software would come from. */
public sealed interface Source {
  /** The same in words, for the terminal. */
  String text();

  /**
   * It is there.
   *
   * @param version null only for a program that does not run, which is never given out
   */
  record Present(String name, @Nullable String version, Path folder, Installation files)
      implements Source {
    @Override
    public String text() {
      return Versions.named(name, version) + " from " + folder;
    }
  }

  /**
   * A run would try to install it.
   *
   * @param version null for the newest
   * @param means such as "from conda-forge with micromamba"
   */
  record Installable(String name, @Nullable String version, String means) implements Source {
    @Override
    public String text() {
      return Versions.named(name, version) + " " + means;
    }
  }

  /** Only the user can get it. The text says how. */
  record Missing(String text) implements Source {}
}
