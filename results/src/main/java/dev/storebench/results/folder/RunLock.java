package dev.storebench.results.folder;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps two processes from adding to one run. The system frees it when its process dies. */
public final class RunLock implements AutoCloseable {
  private final FileChannel channel;

  private RunLock(FileChannel channel) {
    this.channel = channel;
  }

  /**
   * Throws {@link InputException} if the run is still going on, or its folder cannot be written.
   */
  public static RunLock take(Path folder) {
    try {
      FileChannel channel =
          FileChannel.open(
              folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        throw new InputException(
            Place.of(folder), "this run is still going on. Wait for it, or stop it first.");
      }
      return new RunLock(channel);
    } catch (IOException e) {
      throw new InputException(
          Place.of(folder), "this folder cannot be written (" + e.getMessage() + ").");
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
