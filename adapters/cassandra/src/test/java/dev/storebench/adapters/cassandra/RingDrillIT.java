package dev.storebench.adapters.cassandra;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Procedures.Moved;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.DrillContract;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.adapters.testkit.Requests;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;

/** Two nodes that each hold every record, and a third that comes and goes. */
@Tag("long")
@Timeout(600)
class RingDrillIT extends DrillContract {
  private static final Layout LAYOUT = new Layout(List.of("a"), Set.of(Operation.INSERT));
  private static final int RECORDS = 2000;
  private static final int RECORD_BYTES = 5000;

  /** The third node halves a half, and holds all but the quarter after its token. */
  private static final long ITS_BYTES = 3L * RECORDS * RECORD_BYTES / 4;

  @Override
  protected Adapter adapter() {
    return new Hasty();
  }

  @Override
  protected StoreSettings settings() {
    return Hasty.PAIR.withDrills(List.of(Drill.BACKUP, Drill.ADD_NODE, Drill.REMOVE_NODE));
  }

  @Override
  protected void after(Drill drill, @Nullable Moved moved, Nodes running, Store store)
      throws Exception {
    if (drill == Drill.BACKUP) {
      loadIncompressible(running);
      return;
    }
    assertThat(requireNonNull(moved).bytes()).isCloseTo(ITS_BYTES, withinPercentage(8));
    assertThat(running.deployment().spares()).isEmpty();
    assertThat(store.usage())
        .hasSameSizeAs(running.deployment().nodes())
        .allMatch(usage -> !usage.figures().isEmpty());
    if (drill == Drill.ADD_NODE) {
      drainKillAndWipe(running.deployment().nodes().get(2), running);
    }
  }

  private void loadIncompressible(Nodes running) throws Exception {
    Random random = new Random(1);
    List<Request> records = new ArrayList<>();
    for (int i = 0; i < RECORDS; i++) {
      byte[] value = new byte[RECORD_BYTES];
      random.nextBytes(value);
      records.add(new Requests(LAYOUT).insert("user" + i, new String(value, ISO_8859_1)));
    }
    String url = running.deployment().url();
    Target target =
        new Target(settings(), url, "storebench_bulk", LAYOUT, 1, Duration.ofSeconds(30));
    try (Store bulk = adapter().open(target)) {
      bulk.create();
      bulk.load(records);
    }
  }

  private static void drainKillAndWipe(Node added, Nodes running) throws Exception {
    running.stop(added);
    assertThat(running.log(added)).contains("DRAINED");
    assertThat(running.deployment().serves(added)).isFalse();
    assertThat(running.deployment().inStep()).isFalse();
    running.launch(added);
    // A hasty node serves before its peers have heard its token again, which a replacement needs.
    running.await("being in step", running.deployment()::inStep);

    running.wipe(added);
    running.launch(added);
    running.await("being in step", running.deployment()::inStep);
  }
}
