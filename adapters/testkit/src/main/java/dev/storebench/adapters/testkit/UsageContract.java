package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.Usage.Figure;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a store says of its own size, where it says anything. */
abstract class UsageContract extends Part {
  private static final int RECORDS = 2000;
  private static final int FIELD_BYTES = 500;

  @Override
  Layout layout() {
    return new Layout(FIELDS, Set.of(Operation.READ));
  }

  @Test
  void sizeOnDiskGrowsByTheLoadedBytesAndLessThanAsMuchAgain() throws Exception {
    List<Usage> before = store.usage();
    assumeFalse(before.isEmpty(), "no usage");
    Random random = new Random(1);
    List<Request> batch = new ArrayList<>();
    for (int i = 0; i < RECORDS; i++) {
      batch.add(requests.insert("user" + i, noise(random), noise(random), noise(random)));
    }
    store.load(batch);
    store.settle();

    List<Usage> after = store.usage();
    long loaded = (long) RECORDS * FIELDS.size() * FIELD_BYTES;
    assertThat(after).hasSameSizeAs(before);
    assertThat(diskBytes(after) - diskBytes(before)).as("%s", after).isBetween(loaded, 2 * loaded);
    for (Usage node : after) {
      assertThat(node.figures().values()).allMatch(figure -> figure >= 0);
      assertThat(node.note()).endsWith(".");
    }
  }

  private static long diskBytes(List<Usage> nodes) {
    return nodes.stream()
        .mapToLong(node -> node.figures().getOrDefault(Figure.DISK_BYTES, 0L))
        .sum();
  }

  private static String noise(Random random) {
    byte[] bytes = new byte[FIELD_BYTES];
    random.nextBytes(bytes);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }
}
