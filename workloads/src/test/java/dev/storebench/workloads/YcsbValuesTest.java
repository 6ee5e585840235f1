package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import site.ycsb.BasicDB;
import site.ycsb.ByteIterator;
import site.ycsb.Status;
import site.ycsb.measurements.Measurements;
import site.ycsb.workloads.CoreWorkload;

class YcsbValuesTest {
  @ParameterizedTest
  @ValueSource(ints = {5, 100, 1000})
  void determinedValuesAreThoseThatYcsbWrites(int size) throws Exception {
    Properties properties = new Properties();
    properties.putAll(
        Map.of("recordcount", "1", "dataintegrity", "true", "fieldlength", "" + size));
    Measurements.setProperties(properties);
    CoreWorkload ycsb = new CoreWorkload();
    ycsb.init(properties);
    Map<String, String> written = new HashMap<>();

    ycsb.doInsert(
        new BasicDB() {
          @Override
          public Status insert(String table, String key, Map<String, ByteIterator> values) {
            values.forEach((field, value) -> written.put(field, value.toString()));
            return Status.OK;
          }
        },
        new Object());

    assertThat(written)
        .hasSize(10)
        .allSatisfy(
            (field, value) ->
                assertThat(YcsbValues.determined("user6284781860667377211", field, size))
                    .isEqualTo(value));
  }
}
