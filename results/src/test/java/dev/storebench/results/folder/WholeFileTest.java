package dev.storebench.results.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteGivesItsCauseAndLeavesOnlyTheEarlierFile() throws IOException {
    Path file = Files.writeString(folder.resolve("summary.md"), "earlier");
    WholeFile.Content tooMuch =
        out -> {
          out.write("later");
          throw new IOException("No space left on device");
        };

    assertThatThrownBy(() -> WholeFile.replace(file, tooMuch))
        .hasMessage("cannot write " + file + ": No space left on device");
    assertThat(folder.toFile().list()).containsExactly("summary.md");
    assertThat(file).hasContent("earlier");
  }

  @Test
  void halfACharacterDoesNotCostTheFile() {
    Path file = folder.resolve("summary.md");

    WholeFile.replace(file, out -> out.write("a" + Character.highSurrogate(0x1F600) + "b"));

    assertThat(file).hasContent("a?b");
  }
}
