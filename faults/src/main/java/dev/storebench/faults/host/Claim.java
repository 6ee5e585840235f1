package dev.storebench.faults.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A locked file that marks a scratch folder as storebench's, and as in use. The system lifts the
 * lock however the JVM ends, so a later run can remove what a kill of the keepers too, or a restart
 * of the machine, has left.
 */
final class Claim {
  private static final String PREFIX = "storebench-pid-";

  /** Closing a file lifts all of a process's locks on it, so this JVM never tries its own. */
  private static final String OWN = PREFIX + ProcessHandle.current().pid();

  private final FileChannel locked;

  private Claim(FileChannel locked) {
    this.locked = locked;
  }

  /** The file gets its name only once it is locked. */
  static Claim on(Path scratch) throws IOException {
    Path file = scratch.resolve("claim");
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      channel.lock();
      Files.move(file, scratch.resolve(OWN));
      return new Claim(channel);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** Removes the scratch folder's neighbours that are this user's and whose claim has lapsed. */
  static void sweepBeside(Path scratch, String glob) throws IOException {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(scratch.resolveSibling(""), glob)) {
      for (Path folder : folders) {
        sweep(folder, scratch);
      }
    }
  }

  void release() {
    try {
      locked.close();
    } catch (IOException e) {
      // The lock is gone either way, and nothing was written.
    }
  }

  private static void sweep(Path folder, Path own) {
    try {
      if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          && Files.getOwner(folder).equals(Files.getOwner(own))
          && lapsed(folder)) {
        // The claim goes last, so that a later run can finish a removal that broke off.
        try (DirectoryStream<Path> data =
            Files.newDirectoryStream(
                folder, entry -> !entry.getFileName().toString().startsWith(PREFIX))) {
          for (Path entry : data) {
            Folders.remove(entry);
          }
        }
        Folders.remove(folder);
      }
    } catch (IOException | UncheckedIOException | DirectoryIteratorException e) {
      // The folder is closed to this user, or another run is removing it.
    }
  }

  private static boolean lapsed(Path folder) throws IOException {
    try (DirectoryStream<Path> claims = Files.newDirectoryStream(folder, PREFIX + "*")) {
      for (Path claim : claims) {
        if (!claim.endsWith(OWN)) {
          try (FileChannel channel = FileChannel.open(claim, StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
          }
        }
      }
    }
    return false;
  }
}
