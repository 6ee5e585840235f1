package dev.storebench.engine.plan;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.config.InputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {stores: {type: local, version: 8}}                            | built into storebench
          {stores: {type: local, home: .}}                               | built into storebench
          {stores: {type: remote, tls: true}}                            | given by URL
          {stores: {url: "remote://a", version: 8}}                      | given by URL
          {stores: {url: "remote://a", tls: {ca: absent.pem}}}           | no certificate can be read
          {stores: {url: "remote://a", tls: {ca: pom.xml}}}              | no certificate can be read
          {stores: {url: "remote://a", tls: {ca: a, verify: false}}}     | Remove one
          {stores: {url: "remote://a", tls: {verfy: false}}}             | Did you mean "verify"
          {stores: "remote://a", keep: true, workload: {mix: {delete: 1}}} | cannot be kept
          {stores: "remote://a", keep: true, workload: {mix: {append: 1, range: 1}}} | earlier trials appended
          {stores: {url: "remote://a", ssl: true}}                       | Write "tls"
          {stores: {type: remote, server: {a: {b: 1}}}}                  | a.b
          {stores: local, workload: {mix: {upsert: 1}, ttl: 5s}}         | has no ttl
          """)
  void whatAStoreCannotHaveIsRefused(String suite, String advice) {
    assertThatThrownBy(() -> Suites.plan(suite))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rate: 0%                           | from 1% to 1000%
          rate: 0                            | more than 0
          rate: -3                           | more than 0
          rate: 101m                         | at most 100 million
          rate: 0.01                         | not one request
          rate: [5, 5/s]                     | already in the list
          rate: []                           | is empty
          keep: maybe                        | true or false
          records: 0                         | from 1 to
          duration: 8d                       | to 168h
          duration: 0s                       | from 100ms
          timeout: 61s                       | from 1ms to 60s
          timeout: 0                         | from 1ms to 60s
          trials: 1001                       | from 1 to 1000
          pipeline: 700                      | 16 connections times 700 are over 10,000
          pacing: spinn                      | Did you mean "spin"
          connections: 1m                    | from 1 to 10000
          arrivals: evn                      | Did you mean "even"
          workload: [ycsb-a, YCSB-A]         | two workloads are called
          workload: []                       | from 1 to 100 workloads
          name: "two\\nlines"                | one line
          require: {lost: 0}                 | only under a fault
          faults: {at: 2s, do: kill}         | faults need a fixed rate
          """)
  void aBadKeyIsRefusedAtItsLine(String line, String advice) {
    assertThatThrownBy(() -> Suites.plan("stores: [local]\n" + line))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("suite.yaml:2: ")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          locl                                          | Did you mean "local"
          local, void                                   | as a list
          void                                          | two stores are called "void"
          {name: x}                                     | "type" is missing
          {type: local, url: "remote://db"}             | not a URL of local
          {type: "remote://:hunter2@db"}                | under "url"
          other://me:hunter2@db                         | starts with other://
          me:hunter2@db                                 | needs its scheme
          {url: "remote://db", durability: none}        | "durability" cannot be applied
          {url: "remote://db", memory: 1gb}             | "memory" cannot be applied
          {url: "remote://db", server: {a: b}}          | "server" cannot be applied
          {type: local, password: hunter2}              | is for a store given by URL
          {type: local, memory: 512}                    | with its unit, from 16mb
          {type: local, durabilty: none}                | Did you mean "durability"
          """)
  void aBadStoreIsRefusedAtItsLine(String store, String advice) {
    assertThatThrownBy(() -> Suites.plan("stores:\n- void\n- " + store))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("suite.yaml:3: ")
        .hasMessageContaining(advice)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rate: 9                                                        | :1: "stores" is missing
          stores: []                                                     | :1: a suite needs from 1
          stores:;- type: local;  client: {bad: 1}                       | :3: remove bad
          stores: local;pipeline: 4;max-in-flight: 63                    | :3: max-in-flight cannot
          stores: local;connections: 9;max-in-flight: 8                  | :3: max-in-flight cannot
          stores: local;rate: [9, max];faults: {at: 2s, do: kill}        | :3: faults need a fixed
          stores: [local, void];rate: 9;faults: {at: 2s, do: command, run: x} | :3: a command strikes one
          stores: void;rate: 9;faults: {at: 2s, do: kill};require: {lost: 0}  | :4: "recovery" and "lost"
          stores: hashed;workload: ycsb-e                                | nothing to run
          stores: [local, void];rate: [1, 2, 3, 4, 5, 6];trials: 1000    | 12000 trials
          """)
  void keysThatCannotGoTogetherAreRefused(String lines, String message) {
    assertThatThrownBy(() -> Suites.plan(lines.replace(';', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
