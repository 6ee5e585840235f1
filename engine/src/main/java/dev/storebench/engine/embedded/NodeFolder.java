package dev.storebench.engine.embedded;

import java.nio.file.Path;

/** The files that the recipe and the child JVM share. */
record NodeFolder(Path root) {
  Path socket() {
    return root.resolve("sock");
  }

  Path data() {
    return root.resolve("data");
  }

  /** The child's own temporary folder. */
  Path temporary() {
    return root.resolve("tmp");
  }

  /** What the child is to open. */
  Path target() {
    return root.resolve("target");
  }

  /** The child's {@link System#nanoTime()} when it was about to open the store. */
  Path opening() {
    return root.resolve("opening");
  }
}
