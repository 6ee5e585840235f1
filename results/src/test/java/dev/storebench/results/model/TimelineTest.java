package dev.storebench.results.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static final int DAY = 864_000;
  private static final Slice.Traffic FAST = ok(1_000_000);
  private static final Slice.Traffic DOWN =
      new Slice.Traffic(new Counts(0, 10, 0, 0), List.of(), null);

  @Test
  void oneBadSecondOfADayStaysVisible() {
    Timeline.Builder builder = new Timeline.Builder();
    for (int index = 0; index < DAY; index++) {
      Slice.Traffic reads = index == 100_000 ? ok(1_000_000_000) : FAST;
      builder.add(new Slice(index, reads, index / 10 == 50_000 ? DOWN : FAST));
    }
    List<Timeline.Point> points = builder.build(DAY).thinned();

    assertThat(builder.build(DAY).requests(1000, 500_004))
        .isEqualTo(new Counts(20 * 499_004 - 40, 40, 0, 0));
    assertThat(points).hasSize(2000);
    assertThat(points)
        .filteredOn(point -> point.writes().p99Ms() == null)
        .singleElement()
        .matches(point -> point.writes().requests().equals(DOWN.due()))
        .matches(point -> point.atS() <= 50_000 && point.atS() > 50_000 - 43.2);
    assertThat(points).filteredOn(point -> point.reads().p99Ms() >= 1000).hasSize(1);
  }

  @Test
  void aSliceWithNothingDueIsAnEmptyPoint() {
    List<Timeline.Point> points =
        new Timeline.Builder().add(new Slice(1, FAST, DOWN)).build(3).points();

    assertThat(points).extracting(Timeline.Point::atS).containsExactly(0.0, 0.1, 0.2);
    assertThat(points.get(1).reads()).isEqualTo(new Timeline.Lane(FAST.due(), 1.048576, 1.048576));
    assertThat(points.get(2).reads()).isEqualTo(new Timeline.Lane(Counts.NONE, null, null));
  }

  private static Slice.Traffic ok(long nanos) {
    return new Slice.Traffic(
        new Counts(10, 0, 0, 0), List.of(new Slice.Bucket(LatencyBuckets.of(nanos), 10)), null);
  }
}
