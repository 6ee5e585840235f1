package dev.storebench.faults.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.faults.Eventually;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.LiveNode;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.Aim;
import dev.storebench.faults.plan.Aim.Role;
import dev.storebench.faults.plan.Commands;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.FaultKind;
import dev.storebench.faults.plan.ShellCommand;
import dev.storebench.servers.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 100, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterFaultsTest extends Heard {
  private static final Duration SOON = Duration.ofMillis(50);

  private final ShellCluster recipe = new ShellCluster();
  @TempDir Path folder;
  private Host host;
  private Cluster cluster;
  private Duration patience = Duration.ofSeconds(60);

  @BeforeEach
  void start() throws Exception {
    host = Host.open(folder);
    cluster = Cluster.start(recipe, Installation.NONE, StoreSettings.of("shell"), host, folder);
  }

  @AfterEach
  void close() {
    host.close();
  }

  @Test
  void eachRoleMeansItsNodesAndTheSeedPicksAmongThem() {
    recipe.leading = List.of("n4");
    assertThat(everPicked(Role.PRIMARY)).containsExactly(List.of("n4"));
    assertThat(everPicked(Role.REPLICA)).hasSize(4).doesNotContain(List.of("n4"));
    assertThat(everPicked(Role.RANDOM)).hasSize(5);
    assertThat(everPicked(Role.MAJORITY))
        .hasSize(6)
        .allMatch(nodes -> nodes.size() == 3 && nodes.contains("n4"));
    assertThat(everPicked(Role.ALL)).containsExactly(List.of("n1", "n2", "n3", "n4", "n5"));

    recipe.leading = List.of("n1", "n2", "n3", "n4", "n5");
    assertThat(everPicked(Role.REPLICA)).hasSize(5);

    recipe.leading = List.of();
    assertThat(everPicked(Role.PRIMARY)).isEmpty();
    assertThat(everPicked(Role.REPLICA)).isEmpty();
  }

  @Test
  void secondFaultWaitsForTheNextLeaderAndOnlyTheLastReportsTheCopies() throws Exception {
    FaultRunner runner =
        run(
            fault(SOON, FaultKind.KILL, Aim.PRIMARY, null),
            fault(SOON.multipliedBy(2), FaultKind.KILL, Aim.PRIMARY, null));
    awaitWaiting();
    recipe.leading = List.of("n3");
    Eventually.holds("both have struck", () -> victims.size() == 2);
    runner.finish();

    assertThat(victims).containsEntry(0, List.of("n1")).containsEntry(1, List.of("n3"));
    assertThat(events).contains("back 0", "back 1", "in step 1").doesNotContain("in step 0");
    assertThat(causes).isEmpty();
  }

  @Test
  void faultThatFindsNoLeaderFails() throws Exception {
    recipe.leading = List.of();
    FaultRunner runner = run(fault(Duration.ZERO, FaultKind.KILL, Aim.PRIMARY, SOON));
    awaitWaiting();
    runner.finish();

    assertThat(events).containsExactly("failed 0");
    assertThat(causes.get(0)).contains("\"node: primary\" matched no node");
  }

  @Test
  void leaderThatIsStillStartingIsNotStruckAgain() throws Exception {
    recipe.starting = true;
    FaultRunner runner =
        run(
            fault(SOON, FaultKind.KILL, Aim.PRIMARY, SOON),
            fault(SOON.multipliedBy(2), FaultKind.KILL, Aim.PRIMARY, SOON));
    await("healed 0");
    awaitWaiting();
    assertThat(victims).containsOnlyKeys(0);

    recipe.starting = false;
    await("struck 1 [n1]");
    runner.finish();
  }

  @Test
  void copiesAreAwaitedAfterACommandToo() throws Exception {
    Commands commands =
        new Commands(new ShellCommand("true", "true", folder), null, null, null, SOON);
    FaultRunner runner = run(fault(SOON, null, commands));
    await("in step 0");
    runner.finish();

    assertThat(events).containsExactly("struck 0 []", "in step 0");
  }

  @Test
  void pauseOfAMajorityFreezesThoseAlone() throws Exception {
    FaultRunner runner = run(fault(SOON, FaultKind.PAUSE, Aim.of(Role.MAJORITY), null));
    Eventually.holds("struck", () -> victims.containsKey(0));

    for (int number = 1; number <= 5; number++) {
      long pid = Long.parseLong(Eventually.line(file(number, "pid")));
      assertThat(Eventually.state(pid).startsWith("T"))
          .isEqualTo(victims.get(0).contains("n" + number));
    }
    runner.finish();
    assertThat(events).endsWith("healed 0", "back 0", "in step 0");
  }

  @Test
  void wipeDeletesTheDataAndAKillKeepsIt() throws Exception {
    FaultRunner runner =
        run(
            fault(SOON, FaultKind.WIPE, Aim.numbered(2), SOON),
            fault(SOON.multipliedBy(2), FaultKind.KILL, Aim.numbered(3), SOON));
    await("back 0");
    await("back 1");
    runner.finish();

    assertThat(Files.readAllLines(file(2, "data/launches"))).hasSize(1);
    assertThat(file(2, "config")).hasContent("kept");
    assertThat(Files.readAllLines(file(3, "data/launches"))).hasSize(2);
  }

  @Test
  void copiesAreInStepNoSoonerThanTheStoreSays() throws Exception {
    recipe.caughtUp = false;
    long originNanos = System.nanoTime();
    FaultRunner runner = runner(fault(SOON, FaultKind.KILL, Aim.PRIMARY, SOON));
    runner.start(originNanos);
    await("back 0");
    Thread.sleep(300);
    Duration caughtUp = Duration.ofNanos(System.nanoTime() - originNanos);
    recipe.caughtUp = true;
    runner.finish();

    assertThat(times.get("in step 0")).isGreaterThan(caughtUp);
  }

  @Test
  void clusterThatNeverCatchesUpEndsTheRunWithAWarning() throws Exception {
    patience = Duration.ofMillis(200);
    recipe.caughtUp = false;
    FaultRunner runner = run(fault(SOON, FaultKind.KILL, Aim.PRIMARY, SOON));
    await("back 0");
    runner.finish();

    assertThat(events).endsWith("back 0", "out of step 0");
  }

  private void awaitWaiting() throws Exception {
    int asked = recipe.askedWhoLeads.get();
    Eventually.holds("a fault waits", () -> recipe.askedWhoLeads.get() > asked + 3);
  }

  private Set<List<String>> everPicked(Role role) {
    Set<List<String>> picked = new HashSet<>();
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      new Victims(cluster)
          .take(Aim.of(role), random)
          .ifPresent(turn -> picked.add(turn.nodes().stream().map(LiveNode::name).toList()));
    }
    return picked;
  }

  private Path file(int number, String name) {
    return recipe.nodes().get(number - 1).folder().resolve(name);
  }

  private FaultRunner runner(Fault... faults) {
    return new FaultRunner(List.of(faults), cluster, 1, host, folder, this, patience);
  }

  private FaultRunner run(Fault... faults) {
    FaultRunner runner = runner(faults);
    runner.start(System.nanoTime());
    return runner;
  }
}
