package dev.storebench.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.raw.TrialEvent.Scale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PayloadTest {
  @Test
  void eachWriteCountsItsKeyAndTheFieldsThatItCarries() {
    String workload =
        "{keys: {order: ordered, padding: 6}, value: {fields: 4, size: 50, compressible: 0.25},"
            + " mix: {read: 1, insert: 1, update: 1, delete: 1, append: 1, increment: 1}}";
    TrialSpec spec = Specs.of(workload, 5000, 1000, 9);
    Scale scale = Payload.of(Specs.data(spec)).scale(spec, new Probe(spec, Specs.data(spec)), null);

    assertThat(scale.writtenBytes())
        .isEqualTo(
            Map.of(
                "insert",
                210.0,
                "update",
                60.0,
                "delete",
                10.0,
                "append",
                226.0,
                "increment",
                18.0));
    assertThat(scale.leastRecordBytes()).isEqualTo(150);
    assertThat(scale.probeRequests()).isEqualTo(50);
    assertThat(scale.probeBytes()).isEqualTo(50.0 * ("probe-test-499".length() + 200));
  }
}
