package dev.storebench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How the entry class ends when a run does not pass. examples/junit has runs that do. */
@Timeout(120)
class StorebenchIT {
  @TempDir Path home;

  @Test
  void missedRequirementIsReturnedAndWhatWasNotMeasuredIsEmpty() throws Exception {
    Results results =
        run("sqlite", "--warmup=500ms", "--duration=1s", "--require={throughput: 50m}");
    assertThat(results.passed()).isFalse();
    assertThat(results.toString()).contains("a second; at least 50,000,000 is required.");
    assertThat(results.folder()).isEqualTo(home.resolve("run"));
    Trial trial = results.trial("sqlite");
    assertThat(trial.p99()).isPresent();
    assertThat(trial.rate()).isEmpty();
    assertThat(trial.recovery()).isEmpty();
    assertThat(trial.lost()).isEmpty();
  }

  @Test
  void badInputAndAnUnreachableStoreAreThrown() throws IOException {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> run("sqlit"))
        .withMessageContaining("Did you mean \"sqlite\"?");
    try (Socket unheard = new Socket()) {
      unheard.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "localhost:" + unheard.getLocalPort();
      assertThatIllegalStateException()
          .isThrownBy(() -> run("redis://:hunter2@" + address))
          .withMessageContaining(address)
          .withMessageNotContaining("hunter2");
    }
  }

  @Test
  void interruptEndsTheRunBeforeItIsThrown() throws Exception {
    FutureTask<Results> run = new FutureTask<>(() -> run("sqlite", "--duration=10m"));
    Thread caller = new Thread(run);
    caller.start();
    while (!Files.exists(home.resolve("run/trials/001-sqlite")) && !run.isDone()) {
      Thread.sleep(20);
    }
    caller.interrupt();
    assertThatThrownBy(run::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(home.resolve("run/result.json")).content().contains("\"interrupted\"");
  }

  private Results run(String store, String... flags) throws IOException, InterruptedException {
    Path suite = home.resolve("suite.yaml");
    Files.writeString(suite, "{records: 100, warmup: 0, stores: ['" + store + "']}");
    List<String> all = new ArrayList<>(List.of(flags));
    all.add("--out=" + home.resolve("run"));
    return Storebench.run(suite.toString(), all.toArray(String[]::new));
  }
}
