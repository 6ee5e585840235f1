package dev.storebench.adapters.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.DataTypes;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CoercionTest {
  private static final Instant DAY = Instant.parse("2025-01-31T00:00:00Z");

  static Stream<Arguments> fitting() {
    return Stream.of(
        arguments(DataTypes.INT, " 12 ", 12),
        arguments(DataTypes.INT, 3.0, 3),
        arguments(DataTypes.BIGINT, DAY, 1_738_281_600_000L),
        arguments(DataTypes.TIMESTAMP, 1_738_281_600_000L, DAY),
        arguments(DataTypes.TIMESTAMP, "2025-01-31 01:00:00+01:00", DAY),
        arguments(DataTypes.TIMESTAMP, "2025-01-31", DAY),
        arguments(DataTypes.DECIMAL, 0.1, new BigDecimal("0.1")),
        arguments(DataTypes.FLOAT, 0.1, 0.1f),
        arguments(DataTypes.BOOLEAN, "TRUE", true),
        arguments(DataTypes.TEXT, List.of(1L, "\"", DAY), "[1,\"\\\"\",\"2025-01-31T00:00:00Z\"]"));
  }

  @ParameterizedTest
  @MethodSource("fitting")
  void valueTakesTheTypeOfItsMarker(DataType type, Object value, Object coerced) {
    assertThat(Coercion.to(type, value)).isEqualTo(coerced);
  }

  static Stream<Arguments> lossy() {
    return Stream.of(
        arguments(DataTypes.INT, 1L << 31),
        arguments(DataTypes.TINYINT, 128L),
        arguments(DataTypes.BIGINT, 1.5),
        arguments(DataTypes.BIGINT, "1,000"),
        arguments(DataTypes.VARINT, "1e999999999"),
        arguments(DataTypes.DOUBLE, (1L << 53) + 1),
        arguments(DataTypes.FLOAT, 0.123456789012),
        arguments(DataTypes.BOOLEAN, 2L),
        arguments(DataTypes.DATE, DAY.plusSeconds(1)),
        arguments(DataTypes.TIMESTAMP, DAY.plusNanos(1000)),
        arguments(DataTypes.UUID, "1-1-1-1-1"),
        arguments(DataTypes.TIMEUUID, new UUID(0x4000, 1)),
        arguments(DataTypes.INET, "localhost"),
        arguments(DataTypes.listOf(DataTypes.INT), 1L),
        arguments(DataTypes.mapOf(DataTypes.INT, DataTypes.INT), Map.of("1", 1L, "01", 2L)),
        arguments(DataTypes.tupleOf(DataTypes.INT), List.of(1L, 2L)));
  }

  @ParameterizedTest
  @MethodSource("lossy")
  void valueThatWouldChangeIsRefused(DataType type, Object value) {
    assertThatThrownBy(() -> Coercion.to(type, value))
        .hasMessageContaining("does not fit " + type.asCql(false, true));
  }
}
