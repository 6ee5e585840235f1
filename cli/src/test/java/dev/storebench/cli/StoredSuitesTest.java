package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The suites that stored runs hold were written against a release, so they must still plan. */
class StoredSuitesTest {
  private static final Path FORMAT_1 = Path.of("../results/src/test/resources/format-1");

  /** The others there need a baseline's folder, or are YCSB's. */
  @ParameterizedTest
  @CsvSource({
    "., format-1: 2 trials",
    "more/capacity, capacity: 2 trials",
    "more/closed, closed: 1 trial",
    "more/drills, drills: 1 trial",
    "more/long, long: 1 trial",
    "more/merged, generators: 1 trial",
    "more/statements, statements: 2 trials"
  })
  void suiteOfAStoredRunStillPlans(String run, String headline) {
    Session session = Session.of("check", FORMAT_1.resolve(run).resolve("suite.yaml"));

    assertThat(session.out()).as(session.err()).startsWith(headline);
  }
}
