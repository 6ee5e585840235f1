package dev.storebench.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Image;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.config.InputException;
import dev.storebench.faults.container.Confinement;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostKeysTest {
  private static final long GIGABYTE = 1L << 30;

  @TempDir Path folder;

  private static TrialPlan trial(String store) {
    return Suites.plan("stores: [{" + store + "}]").trials().get(0);
  }

  @Test
  void memoryIsAContainersLimitAndItsCachesFollowFromHalf() {
    TrialPlan trial = trial("type: remote, image: ' remote:7-slim', cpus: .5, memory: 4gb");

    assertThat(trial.hosting()).isEqualTo(Hosting.CONTAINER);
    assertThat(trial.container())
        .isEqualTo(new Confinement(new Image("remote:7-slim", null), 0.5, 4 * GIGABYTE));
    assertThat(trial.store().memoryBytes()).isEqualTo(2 * GIGABYTE);
  }

  @Test
  void byDefaultAContainersCachesAreThoseOfAProcess() {
    TrialPlan trial = trial("type: remote, host: Container, version: 6.2");

    assertThat(trial.container())
        .isEqualTo(new Confinement(new Image("remote:6.2", null), null, 2 * GIGABYTE));
    assertThat(trial.store().memoryBytes()).isEqualTo(trial("type: remote").store().memoryBytes());
  }

  @Test
  void aSuiteThatFellBackOnContainersKeepsItsCachesAndRepeatsAsItRan() throws IOException {
    String stores =
        """
        stores:
          - {type: remote, memory: 300mb, version: 4}
          - {name: pinned, type: remote, host: process}
          - {name: installed, type: remote, home: .}
          - {name: yours, url: "remote://db"}
          - local
        """;
    Plan fallen = Suites.plan(folder, stores, (recipe, settings) -> true);

    assertThat(fallen.trials())
        .filteredOn(trial -> trial.container() != null)
        .singleElement()
        .satisfies(
            trial -> {
              assertThat(trial.container())
                  .isEqualTo(new Confinement(new Image("remote:4", null), null, 600L << 20));
              assertThat(trial.store().memoryBytes()).isEqualTo(300L << 20);
            });
    String saved = new ObjectMapper().writeValueAsString(fallen.resolvedSuite());
    for (boolean elsewhere : List.of(true, false)) {
      Plan again = Suites.plan(folder, saved, (recipe, settings) -> elsewhere);
      assertThat(again.resolvedSuite()).isEqualTo(fallen.resolvedSuite());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: remote, host: db.example.com          | goes under "url"
          type: remote, host: process, image: a       | is for containers
          type: remote, host: process, cpus: 1        | can limit only containers
          type: remote, image: a, version: 2          | follows from "image"
          type: remote, host: container, home: .      | which a container cannot use
          type: remote, image: Redis 8                | such as redis:8
          type: remote, cpus: 0                       | from 0.01 to 1024
          type: remote, cpus: "1,5"                   | such as 2 or 0.5
          type: remote, cpus: 1, memory: 30mb         | 20mb or more, and in a container twice that
          type: local, image: a                       | is built into storebench
          url: "remote://db", host: container         | given by URL
          """)
  void keysThatCannotHoldAreRefusedWithTheirLine(String store, String advice) {
    assertThatThrownBy(() -> trial(store))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("suite.yaml:1")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource({
    "sh,,true,false",
    "absent-server,,true,true",
    "absent-server,,false,false",
    "absent-server,process,true,false",
    "sh,Container,false,true"
  })
  void containersAreTheDefaultWhenOnlyAnEngineIsAtHand(
      String program, String variable, boolean engine, boolean expected) throws IOException {
    Path found = Files.writeString(folder.resolve("sh"), "#!/bin/sh\necho 1.0\n");
    assertThat(found.toFile().setExecutable(true)).isTrue();
    Map<String, String> environment =
        Map.of(
            "PATH",
            folder.toString(),
            "XDG_CACHE_HOME",
            folder.toString(),
            DefaultHost.VARIABLE,
            Objects.toString(variable, ""));

    assertThat(
            DefaultHost.of(environment, () -> engine)
                .isContainer(new RunsOn(program), StoreSettings.of("remote")))
        .isEqualTo(expected);
  }

  private record RunsOn(String program) implements Recipe {
    @Override
    public List<Software> software() {
      return List.of(new Software.Programs(program, List.of(program), List.of(), null, null, ""));
    }

    @Override
    public Deployment prepare(StoreSettings settings, Site site) {
      throw new AssertionError("planning prepared nodes");
    }
  }
}
