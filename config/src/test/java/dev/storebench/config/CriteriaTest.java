package dev.storebench.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class CriteriaTest {
  private static final String ALL =
      """
      slo: {p99: 20ms}
      require: {p99: 50ms, throughput: 1.9k/s, recovery: 15s, lost: 0}
      recovery: {good: 99.9%, settle: 2s}
      """;

  @Test
  void everyKeyIsRead() {
    assertThat(Criteria.read(section(ALL)))
        .isEqualTo(
            new Criteria(
                Duration.ofMillis(20),
                new Criteria.Require(
                    Duration.ofMillis(50), 1900.0, Duration.ofSeconds(15), 0L, Map.of()),
                new Criteria.Recovery(0.999, Duration.ofSeconds(2))));
  }

  @Test
  void aFlagReplacesItsOwnKeyAlone() {
    Criteria suite = Criteria.read(section(ALL));

    assertThat(suite.overriddenBy(section("slo: 5ms")))
        .isEqualTo(new Criteria(Duration.ofMillis(5), suite.require(), suite.recovery()));
  }

  @ParameterizedTest
  @ValueSource(strings = {ALL, "{}", "require: {throughput: 1.1250}", "slo: {p99: 250us}"})
  void theTreeReadsBackTheSame(String yaml) {
    Criteria criteria = Criteria.read(section(yaml));

    assertThat(Criteria.read(section(new Yaml().dump(criteria.toTree())))).isEqualTo(criteria);
  }

  @ParameterizedTest
  @CsvSource({
    "slo: {p99: 20}, needs a unit",
    "slo: {p95: 20ms}, Did you mean \"p99\"",
    "require: {throughput: 0}, above 0",
    "require: {lost: -1}, negative",
    "recovery: {good: 95}, from 0% to 100%",
    "recovery: {good: 0%}, no time would ever be unhealthy"
  })
  void aBadValueIsRefusedWithItsLine(String yaml, String advice) {
    assertThatThrownBy(() -> Criteria.read(section(yaml)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("suite.yaml:1", advice);
  }

  private static Section section(String yaml) {
    return new YamlReader(Map.of())
        .read("suite", Place.of("suite.yaml"), new StringReader(yaml))
        .section(Criteria.KEYS);
  }

  @Test
  void anOperationMayHaveAnyName() {
    Criteria.Require require =
        Criteria.read(section("require: {add-item: {p99: 5ms}, top-10: {throughput: 9}}"))
            .require();

    assertThat(require.operations())
        .isEqualTo(
            Map.of(
                "add-item",
                new Criteria.OfOperation(Duration.ofMillis(5), null),
                "top-10",
                new Criteria.OfOperation(null, 9.0)));
  }
}
