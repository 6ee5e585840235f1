package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.storebench.Results;
import dev.storebench.Storebench;
import dev.storebench.Trial;
import java.time.Duration;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ChoiceOfStoreTest {
  private static final String SUITE = "src/test/storebench/orders.yaml";

  @Test
  void sqliteKeepsUp() throws InterruptedException {
    Results results = Storebench.run(SUITE, "--arrivals", "even");

    assertTrue(results.passed(), results::toString);
    assertEquals(200, results.trial("sqlite").throughput().orElseThrow(), 20);
  }

  @Test
  void sqliteSurvivesACrash() throws InterruptedException {
    Results results =
        Storebench.run(
            SUITE,
            "--duration=9s",
            "--fault={at: 1s, do: kill, for: 200ms}",
            "--recovery={settle: 500ms}",
            "--slo={p99: 900ms}");

    Trial trial = results.trial("sqlite");
    assertEquals(OptionalLong.of(0), trial.lost());
    assertTrue(trial.recovery().orElseThrow().compareTo(Duration.ofSeconds(8)) < 0);
  }
}
