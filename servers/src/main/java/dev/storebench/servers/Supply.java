package dev.storebench.servers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between programs and jars: how they are recognised, and how they are installed. */
interface Supply {
  /** The files that make an installation, in words. */
  String files();

  /** The folders of the machine that may hold it, the preferred first. */
  List<Path> folders();

  /** The folders that may hold it under the root of an installation. */
  List<Path> under(Path root);

  /** What the folder holds, of any version. */
  List<Source.Present> in(Path folder) throws InterruptedException;

  /** Its folder's name in the cache. */
  String packageName();

  /** The version to ask the installer for; null for the newest. */
  @Nullable String release(@Nullable String wanted);

  /**
   * How it would be installed, as in {@link Source.Installable#means()}.
   *
   * @throws UnavailableException if it cannot be, with what the user can do
   */
  String means(@Nullable String wanted) throws UnavailableException;

  /** Fills a folder that does not exist yet. */
  void install(@Nullable String wanted, Path root, Installer installer)
      throws IOException, UnavailableException, InterruptedException;

  /** What the user can do when an install has failed. */
  String remedy(@Nullable String wanted);
}
