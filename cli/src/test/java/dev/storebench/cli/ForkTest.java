package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ForkTest {
  private static final Path HERE = Path.of("").toAbsolutePath();

  @Test
  void forkGetsTheLaunchersOptions() throws IOException {
    String launcher = Files.readString(Path.of("../storebench"));
    assertThat(Pattern.compile("(-XX:|--[a-z-]+=)[\\w=+-]+").matcher(launcher).results())
        .map(MatchResult::group)
        .containsExactlyInAnyOrderElementsOf(Fork.options(25));
    assertThat(Fork.options(17)).noneMatch(option -> option.contains("unsafe"));
  }

  @Test
  void jvmThatCannotStartHasMissedNoRequirement() throws Exception {
    List<String> printed = new ArrayList<>();
    Ending ending = new Fork(List.of(Path.of("nowhere")), HERE, printed::add).run(List.of("list"));
    assertThat(ending.kind()).isEqualTo(Ending.Kind.NOT_MEASURED);
    assertThat(ending.problems()).singleElement().asString().contains("status 1", printed.get(0));
  }

  @Test
  void wrappedAlertsAreWholeAgain() {
    List<String> printed =
        List.of(
            "storebench: a suite of that name",
            "  measuring",
            "! redis missed require.p99: it was",
            "  7 ms.",
            "! So did sqlite.",
            "",
            "Report: runs/a b/report.html");
    assertThat(Ending.of(1, printed, HERE))
        .isEqualTo(
            new Ending(
                Ending.Kind.MISSED,
                List.of("redis missed require.p99: it was 7 ms.", "So did sqlite."),
                HERE.resolve("runs/a b")));
  }
}
