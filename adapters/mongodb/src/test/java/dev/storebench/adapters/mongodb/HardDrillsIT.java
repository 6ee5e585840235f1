package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.DrillException;
import dev.storebench.adapters.api.Procedures;
import dev.storebench.adapters.api.Procedures.Moved;
import dev.storebench.adapters.api.Recipe.Deployment;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Nodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the drill contract leaves out: the first node's removal, much data, and damaged backups. */
@Tag("long")
@Timeout(300)
class HardDrillsIT {
  @Test
  void leaderCanBeRemovedAndAnAddedMemberWiped(@TempDir Path folder) throws Exception {
    StoreSettings settings =
        Mongod.cluster(new Replication("replica-set", 2, null, null, null, Duration.ofSeconds(3)))
            .withDrills(List.of(Drill.ADD_NODE, Drill.REMOVE_NODE));
    try (Nodes nodes = Nodes.start(new MongoRecipe(), settings, folder);
        Script script = open(settings, nodes)) {
      Deployment deployment = nodes.deployment();
      script.setUp("{insert: 't', documents: [{_id: 1}]}");
      Node added = deployment.spares().get(0);
      deployment.procedures().addNode(nodes.operator());
      nodes.wipe(added);
      nodes.launch(added);
      nodes.await("being in step", deployment::inStep);

      Node leader = deployment.leaders().get(0);
      deployment.procedures().removeNode(leader, nodes.operator());
      nodes.await("being in step", deployment::inStep);

      assertThat(deployment.nodes()).hasSize(2).contains(added).doesNotContain(leader);
      script.setUp("{insert: 't', documents: [{_id: 2}]}");
      assertThat(script.show("{count: 't'}")).isEqualTo("[[2]]");
    }
  }

  @Test
  void firstShardHandsOverTheCollectionsOfStatementsWhileTheyAreWritten(@TempDir Path folder)
      throws Exception {
    StoreSettings settings = shards(2).withDrills(List.of(Drill.REMOVE_NODE));
    try (Nodes nodes = Nodes.start(new MongoRecipe(), settings, folder);
        Script script = open(settings, nodes)) {
      Deployment deployment = nodes.deployment();
      Node router = deployment.services().get(1);
      Direct.ask(router, "storebench", data -> Ballast.load(data, "storebench_h__own_t"));
      script.store().create();
      AtomicBoolean removed = new AtomicBoolean();
      CompletableFuture<Long> writing = Background.start(() -> insertUntil(removed, script));

      Moved moved;
      try {
        moved = deployment.procedures().removeNode(deployment.nodes().get(0), nodes.operator());
      } finally {
        removed.set(true);
      }

      long all = Ballast.DOCUMENTS + writing.get();
      assertThat(Direct.count(deployment.nodes().get(0), "storebench_h__own_t")).isEqualTo(all);
      assertThat(moved.items()).isBetween(Ballast.DOCUMENTS + 1L, all + 20);
      script
          .store()
          .statements()
          .transaction(true, runner -> runner.run(Script.bound("{insert: 't', documents: [{}]}")));
    }
  }

  /** How many inserts were acknowledged. */
  private static long insertUntil(AtomicBoolean done, Script script) {
    long acknowledged = 0;
    while (!done.get()) {
      try {
        script.run("{insert: 't', documents: [{}]}");
        acknowledged++;
      } catch (StoreException e) {
        assertThat(e).hasMessageContaining("movePrimary");
      }
      LockSupport.parkNanos(5_000_000);
    }
    return acknowledged;
  }

  @Test
  void shareOfSeveralRangesMovesToAThirdShardAndBack(@TempDir Path folder) throws Exception {
    StoreSettings settings = shards(2).withDrills(List.of(Drill.ADD_NODE, Drill.REMOVE_NODE));
    try (Nodes nodes = Nodes.start(new MongoRecipe(), settings, folder)) {
      Deployment deployment = nodes.deployment();
      Node router = deployment.services().get(1);
      Document sharding =
          Document.parse("{shardCollection: 'storebench.s', key: {'_id.s': 'hashed'}}");
      Direct.ask(router, "admin", admin -> admin.runCommand(sharding));
      List<Document> series =
          IntStream.range(0, 4500)
              .mapToObj(id -> new Document("_id", new Document("s", id)))
              .toList();
      byte[] value = new byte[100_000];
      series.forEach(item -> item.put("v", value));
      Direct.ask(router, "storebench", data -> data.getCollection("s").insertMany(series));

      Moved there = deployment.procedures().addNode(nodes.operator());
      Node third = deployment.nodes().get(2);
      assertThat(there.items()).isEqualTo(Direct.count(third, "s")).isBetween(1400L, 1600L);
      Moved back = deployment.procedures().removeNode(third, nodes.operator());

      assertThat(back.items()).isBetween(there.items(), there.items() + 20);
      assertThat(Direct.count(router, "s")).isEqualTo(series.size());
    }
  }

  private static StoreSettings shards(int count) {
    return Mongod.cluster(new Replication("sharded", count, 1, Acknowledge.ONE, null, null));
  }

  @Test
  void damagedBackupIsRefusedInTheToolsWords(@TempDir Path folder) throws Exception {
    StoreSettings settings = Mongod.HOSTED.withDrills(List.of(Drill.BACKUP));
    try (Nodes nodes = Nodes.start(new MongoRecipe(), settings, folder)) {
      Node node = nodes.deployment().nodes().get(0);
      Procedures procedures = nodes.deployment().procedures();
      Direct.ask(node, "storebench", data -> Ballast.load(data, "b"));
      Path backup = Files.createDirectory(folder.resolve("backup"));
      procedures.backUp(backup, nodes.operator());
      Path archive = backup.resolve(Dump.FILE);
      byte[] whole = Files.readAllBytes(archive);
      byte[] changed = whole.clone();
      changed[whole.length / 2] ^= 1;

      for (byte[] damaged :
          List.of(
              changed,
              Arrays.copyOf(whole, whole.length / 2),
              Arrays.copyOf(whole, whole.length - 10),
              new byte[0])) {
        Files.write(archive, damaged);
        Direct.ask(node, "storebench", data -> data.runCommand(new Document("dropDatabase", 1)));
        assertThatThrownBy(() -> procedures.fill(backup, nodes.operator()))
            .isInstanceOf(DrillException.class)
            .hasMessageContaining("Failed: ");
      }
    }
  }

  private static Script open(StoreSettings settings, Nodes nodes) throws Exception {
    return Script.open(
        settings, nodes.deployment().url(), "storebench_h", Scope.OWN, Mongod.PATIENT);
  }
}
