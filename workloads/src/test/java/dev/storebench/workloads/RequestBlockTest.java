package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestBlockTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ycsb-a",
        "ycsb-f",
        "word-completion",
        "{mix: {read: 1, scan: 1, upsert: 1}, keys: sequential, ttl: {none: 1, 1h: 1}}",
        "{mix: {read: 1, update: 1}, keys: latest, value: {read: one, compressible: 50%}}"
      })
  void holdsWhatACursorWouldMake(String text) {
    PortableWorkload workload = Readings.workload(text);
    RequestBlock block = stream(workload).block(1).orElseThrow();
    Cursor cursor = stream(workload).cursor();
    Request single = new Request(workload.layout());
    for (long first : new long[] {0, 32, 128, 1L << 40}) {
      block.make(first);
      for (int place = 0; place < RequestBlock.SIZE; place++) {
        cursor.fill(first + place, single);
        assertThat(parts(block.request(place))).isEqualTo(parts(single));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ycsb-d",
        "ycsb-e",
        "monitoring",
        "{mix: {read: 9, delete: 1}}",
        "{mix: {increment: 1}}",
        "{mix: {read: 1}, keys: {distribution: zipf, moves-every: 1s}}"
      })
  void requestsThatDependOnTheRunAreNotMadeEarly(String text) {
    assertThat(stream(Readings.workload(text)).block(1)).isEmpty();
  }

  @Test
  void largeValuesAndManyWorkersGetNoBlocks() {
    String rarelyLarge = "{mix: {update: 1}, value: {size: {distribution: zipf, max: 100kb}}}";
    assertThat(stream(Readings.workload(rarelyLarge)).block(1)).isEmpty();
    assertThat(stream(Readings.workload("ycsb-a")).block(200)).isPresent();
    assertThat(stream(Readings.workload("ycsb-a")).block(1000)).isEmpty();
  }

  private static RequestStream stream(PortableWorkload workload) {
    return new RequestStream(new DataSet(workload, 1000, 1), 7, 2);
  }

  /** All that an adapter may read of it. */
  private static List<Object> parts(Request request) {
    Operation operation = request.operation();
    List<Object> parts =
        new ArrayList<>(List.of(operation, request.key().toString(), request.ttlSeconds()));
    if (!operation.writes() || operation == Operation.READ_MODIFY_WRITE) {
      parts.add(request.readFields());
    }
    if (operation == Operation.SCAN) {
      parts.add(request.limit());
    }
    if (operation.writes()) {
      parts.add(request.writtenFields());
      for (int i = request.writtenFields().from(); i < request.writtenFields().to(); i++) {
        parts.add(HexFormat.of().formatHex(request.value(i).toArray()));
      }
    }
    return parts;
  }
}
