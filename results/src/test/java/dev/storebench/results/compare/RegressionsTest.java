package dev.storebench.results.compare;

import static dev.storebench.results.compare.MadeGroups.capacity;
import static dev.storebench.results.compare.MadeGroups.gate;
import static dev.storebench.results.compare.MadeGroups.latency;
import static dev.storebench.results.compare.MadeGroups.noisy;
import static dev.storebench.results.compare.MadeGroups.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.config.Rate;
import dev.storebench.results.compare.Regressions.Subject;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Gate.Check;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Origin;
import dev.storebench.results.model.Reference;
import dev.storebench.results.raw.Pair;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegressionsTest {
  private static final Group USUAL = latency("s", 1.0, 1.01, 0.99);

  @ParameterizedTest
  @CsvSource({
    "1.0, 0.1, 0",
    "0.5, 0.1, 0",
    "1.08, 0.1, 0",
    "1.12, 0.1, 1",
    "2, 0.1, 1",
    "1.035, 0.02, 1"
  })
  void failsOnlyBeyondTheTolerance(double factor, double tolerance, int exitCode) {
    Group after = latency("s", factor, 1.002 * factor, 0.998 * factor);

    assertThat(gate(tolerance, USUAL, after).exitCode()).isEqualTo(exitCode);
  }

  @Test
  void lowerCapacityFails() {
    Group before = capacity("s", false, 1000.0, 1010.0, 990.0);

    assertThat(gate(0.1, before, capacity("s", false, 700.0, 710.0, 690.0)).exitCode()).isOne();
    assertThat(gate(0.1, before, capacity("s", false, 1700.0, 1710.0, 1690.0)).exitCode()).isZero();
    assertThat(gate(0.1, before, capacity("s", true, 700.0, 710.0, 690.0)).exitCode()).isEqualTo(3);
  }

  @Test
  void regressionOfTheStatedSizeFailsAboutFourTimesInFive() {
    Random random = new Random(3);
    double stated = 0;
    for (int i = 0; i < 200; i++) {
      stated += Math.log1p(p99(random, 1).visible()) / 200;
    }
    double factor = Math.exp(stated);

    long failed =
        Stream.generate(() -> p99(random, factor)).limit(1000).filter(Check::regressed).count();

    assertThat(failed).isBetween(740L, 860L);
  }

  @Test
  void p99ThatIsNoLongerAlwaysMetFails() {
    assertThat(gate(0.1, USUAL, latency("s", 1.0, null, 1.0)).exitCode()).isOne();
    assertThat(gate(0.1, latency("s", 1.0, null, 1.0), USUAL).checks().get(0).message())
        .startsWith("No regression in p99 could be seen");
  }

  @Test
  void oneCheckThatCannotBeMadeKeepsTheGateFromPassing() {
    Group never = latency("s", null, null, null);

    assertThat(gate(0.1, latency("s", 1.0, null, 1.0), latency("s", 9.0, 9.0, 9.0)).exitCode())
        .isEqualTo(3);
    assertThat(gate(0.1, never, never).exitCode()).isZero();
    assertThat(gate(0.1, never, USUAL).exitCode()).isZero();
  }

  @Test
  void baselineThatCouldNotFailARunIsUnfit() {
    List<Subject> same = List.of(Subject.of(USUAL));

    assertThat(against(USUAL).whyUnfit(same)).isEmpty();
    assertThat(against(latency("s", 1.0, 1.0)).whyUnfit(same))
        .get()
        .asString()
        .contains("has 2 sound trials");
    assertThat(
            against(USUAL)
                .whyUnfit(List.of(new Subject(new Pair("s", null), "w", Rate.fixed(200)))))
        .get()
        .asString()
        .contains("s (w at 100/s)", "s (w at 200/s)");
  }

  @Test
  void storesPairByNameUnlessEachRunHasOnlyOne() {
    Group other = latency("t", 3.0, 3.0, 3.0);

    assertThat(gate(0.1, USUAL, other).differences())
        .containsExactly("The store t is held against s.");
    Gate two = against(USUAL).of(run("new", USUAL, other));
    assertThat(two.exitCode()).isZero();
    assertThat(two.differences())
        .containsExactly("Only new has t (w at 100/s), so it is not checked.");
  }

  @Test
  void aLongSettingIsCutBetweenCharacters() {
    String kept = "x".repeat(159) + Character.toString(0x1F600);
    Origin plain = run("old").origin();
    Origin other =
        new Origin("new", plain.started(), "1", Map.of("note", kept + "y"), plain.environment());

    assertThat(Differences.between(List.of(run("old"), new Reference(other, Map.of(), List.of()))))
        .containsExactly("The suite differs in note: not set in old, " + kept + "... in new.");
  }

  private static Regressions against(Group before) {
    return new Regressions(new Baseline(run("old", before), 0.1));
  }

  private static Check p99(Random random, double factor) {
    return gate(
            0.05,
            latency("s", noisy(random, 5, 1, 0.2)),
            latency("s", noisy(random, 5, factor, 0.2)))
        .checks()
        .get(0);
  }
}
