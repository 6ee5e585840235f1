package dev.storebench.faults.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class VolumeSyncsTest {
  @Test
  void timesAreReadFromEitherDd() {
    List<String> lines =
        List.of(
            "on ext4",
            "1+0 records out",
            "4096 bytes (4.1 kB, 4.0 KiB) copied, 0.0180003 s, 228 kB/s",
            "4096 bytes (4.1 kB, 4.0 KiB) copied, 4.1e-05 s, 99.9 MB/s",
            "4096 bytes (4.0KB) copied, 0.000750 seconds, 5.2MB/s");

    assertThat(VolumeSyncs.parse(lines))
        .contains(new VolumeSyncs(List.of(18_000_300L, 41_000L, 750_000L), "ext4"));
  }

  @Test
  void anImageWithoutDdHasNoFigure() {
    assertThat(VolumeSyncs.parse(List.of("on ext4", "sh: 1: dd: not found"))).isEmpty();
  }
}
