package dev.storebench.adapters.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a recipe's nodes run on. storebench finds it, or installs it for the user. */
public sealed interface Software {
  /** As people know it, such as "PostgreSQL". */
  String name();

  /**
   * Executables that lie in one folder. The first prints its version when given {@code --version}.
   *
   * @param folders where packages put them, apart from the {@code PATH}. One name in each may hold
   *     a {@code *}
   * @param condaPackage the conda-forge package that has them; null if there is none
   * @param version the leading numbers that the version must have; null if any will do
   * @param install a command that installs them, shown where storebench cannot
   */
  record Programs(
      String name,
      List<String> executables,
      List<String> folders,
      @Nullable String condaPackage,
      @Nullable String version,
      String install)
      implements Software {}

  /**
   * A Maven artifact with its runtime dependencies.
   *
   * @param version the one to install unless the suite picks another
   * @param jarName how the main jar of an installation is named, up to its version
   * @param folders where packages put an installation, whose jars lie in it and in its {@code lib}
   */
  record Jars(
      String name,
      String group,
      String artifact,
      String version,
      String jarName,
      List<String> folders)
      implements Software {}
}
