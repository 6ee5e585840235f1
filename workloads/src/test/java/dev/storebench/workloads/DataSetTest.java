package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataSetTest {
  private final PortableWorkload workload = Readings.workload("ycsb-a");
  private final Request request = new Request(workload.layout());

  @Test
  void aRecordIsAWholeInsertUnderYcsbsKey() {
    request.setWrittenFields(new Fields(3, 4));
    new DataSet(workload, 10, 1).fill(0, request);
    assertThat(request.operation()).isEqualTo(Operation.INSERT);
    assertThat(request.key()).hasToString("user6284781860667377211");
    assertThat(request.writtenFields()).isEqualTo(new Fields(0, 10));
    assertThat(request.value(9).length()).isEqualTo(100);
  }

  @Test
  void aRecordFollowsFromItsSeedAndNumberAlone() {
    new DataSet(workload, 10, 1).fill(3, request);
    byte[] first = request.value(2).toArray();
    new DataSet(workload, 10, 2).fill(3, request);
    assertThat(request.value(2).toArray()).isNotEqualTo(first);
    new DataSet(workload, 5_000_000_000L, 1).fill(3, request);
    assertThat(request.value(2).toArray()).isEqualTo(first);
  }

  @Test
  void noEightBytesRepeatAcrossLoadsProbesAndTrials() {
    DataSet data = new DataSet(workload, 1000, 1);
    Cursor first = new RequestStream(data, 1, 1).cursor();
    Cursor second = new RequestStream(data, 1, 2).cursor();
    Set<Long> seen = new HashSet<>();
    for (int i = 0; i < 1000; i++) {
      data.fill(i, request);
      assertNew(seen);
      data.fillValues(i, request);
      assertNew(seen);
      for (Cursor cursor : new Cursor[] {first, second}) {
        cursor.fill(i, request);
        if (request.operation().writes()) {
          assertNew(seen);
        }
      }
    }
  }

  private void assertNew(Set<Long> seen) {
    int expected = seen.size() + request.writtenFields().count() * 12;
    for (int f = request.writtenFields().from(); f < request.writtenFields().to(); f++) {
      ByteBuffer value = ByteBuffer.wrap(request.value(f).toArray());
      while (value.remaining() >= Long.BYTES) {
        seen.add(value.getLong());
      }
    }
    assertThat(seen.size()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"100, 0", "100, 50", "100, 90", "5000, 0", "5000, 25", "5000, 75", "5000, 100"})
  void deflateRemovesTheStatedShare(int size, int percent) throws IOException {
    PortableWorkload packed =
        Readings.workload(
            "{mix: {read: 1}, value: {size: %d, compressible: %d%%}}".formatted(size, percent));
    DataSet data = new DataSet(packed, 1000, 1);
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    int total = 500_000;
    try (DeflaterOutputStream out = new DeflaterOutputStream(compressed)) {
      for (int number = 0; number < total / packed.recordBytes(); number++) {
        data.fill(number, request);
        for (int field = 0; field < 10; field++) {
          out.write(request.value(field).toArray());
        }
      }
    }
    assertThat(100 - 100.0 * compressed.size() / total).isCloseTo(percent, within(4.0));
  }
}
