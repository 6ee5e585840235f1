package dev.storebench.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run whose first trial, on noop, is sound, so that what befalls the second must spare it. */
final class SecondTrial {
  private SecondTrial() {}

  /** Starts it in a process group of its own, which takes Ctrl-C as a terminal's job does. */
  static Launched start(Path home, String store, Map<String, String> environment, String... flags)
      throws IOException {
    return start(List.of("setsid", "env", "--default-signal=INT"), home, store, environment, flags);
  }

  /** Takes the words that go before the launcher. */
  static Launched start(
      List<String> entry, Path home, String store, Map<String, String> environment, String... flags)
      throws IOException {
    Files.writeString(
        home.resolve("suite.yaml"),
        """
        {records: 200, rate: 100, arrivals: even, warmup: 500ms, duration: 1500ms, timeout: 300ms,
         stores: [noop, %s]}
        """
            .formatted(store));
    Stream<String> usual =
        Stream.of("run", "suite.yaml", "--out", "run", TroubledAdapter.flag(home));
    return Launched.behind(
        entry, home, environment, Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
  }

  static void assertTheFirstIsWhole(JsonNode result) {
    JsonNode first = result.at("/trials/0");
    assertThat(first.get("store").asText()).isEqualTo("noop");
    assertThat(first.get("status").asText()).isEqualTo("complete");
    assertThat(Launched.number(first, "/requests/scheduled"))
        .isGreaterThanOrEqualTo(150)
        .isEqualTo(100 * Launched.number(first, "/measuredS"));
  }
}
