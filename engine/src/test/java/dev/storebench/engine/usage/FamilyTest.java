package dev.storebench.engine.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.Sample.Disks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A node's sums, on a scripted system in which a process writes ten bytes for each millisecond. */
class FamilyTest {
  private final Scripted system = new Scripted();
  private long nowNanos;
  private final Family family = new Family("node", system, () -> nowNanos);

  @Test
  void childThatIsReapedIsCountedOnce() {
    assertThat(read(1, 100, 0, 2, 40, 0).cpuMillis()).isEqualTo(140);
    Meter after = read(1, 100, 45);
    assertThat(after.cpuMillis()).isEqualTo(145);
    assertThat(after.diskWrittenBytes()).isEqualTo(1450);
  }

  @Test
  void childThatEndsBetweenTwoReadsLowersNoSum() {
    read(1, 100, 0, 2, 40, 0);
    assertThat(read(1, 110, 0).cpuMillis()).isEqualTo(140);
    assertThat(read(1, 120, 45).cpuMillis()).isEqualTo(165);
  }

  @Test
  void whereParentsInheritNothingAChildKeepsItsLastCount() {
    system.inherits = false;
    read(1, 100, 0, 2, 40, 0);
    assertThat(read(1, 110, 0).cpuMillis()).isEqualTo(150);
    assertThat(read(1, 120, 0).cpuMillis()).isEqualTo(160);
  }

  @Test
  void countsGoOnAcrossARestartAndADeadNodeHoldsNoMemory() {
    read(1, 100, 0, 2, 40, 0);
    assertThat(read()).isEqualTo(new Meter("node", 140L, null, 0L, 0L, 1400L, null, null));
    assertThat(read(7, 5, 0).cpuMillis()).isEqualTo(145);
    assertThat(read(8, 20, 0).cpuMillis()).isEqualTo(165);
  }

  @Test
  void sharedPagesAreApportionedOnlyAmongForksAndOnlyEveryFewSeconds() {
    assertThat(read(1, 0, 0).memoryBytes()).isEqualTo(1000);
    assertThat(read(1, 0, 0, 2, 0, 0).memoryBytes()).isEqualTo(1200);
    nowNanos += 1_000_000_000;
    assertThat(read(1, 0, 0, 2, 0, 0, 3, 0, 0).memoryBytes()).isEqualTo(1200);
    nowNanos += 4_000_000_000L;
    assertThat(read(1, 0, 0, 2, 0, 0, 3, 0, 0).memoryBytes()).isEqualTo(1800);
  }

  @Test
  void busiestThreadCountsFromTheFirstLook() {
    Threads busiest = Threads.busiest(system);
    system.threads = Map.of(1L, 9000L, 2L, 10L);
    assertThat(busiest.millis(List.of(1L))).isZero();
    system.threads = Map.of(1L, 9100L, 2L, 310L, 3L, 200L);
    assertThat(busiest.millis(List.of(1L))).isEqualTo(300);
  }

  @Test
  void readingsFallOnStepsAndOnBothEndsAndALateOneSkipsOnlySteps() {
    Beat beat = new Beat(Duration.ofNanos(10), 5, 25L, Duration.ofNanos(47));
    assertThat(beat.after(0, 1)).isEqualTo(12);
    assertThat(beat.after(22, 23)).isEqualTo(25);
    assertThat(beat.after(25, 26)).isEqualTo(32);
    assertThat(beat.after(0, 38)).isEqualTo(25);
    assertThat(beat.after(25, 38)).isEqualTo(42);
    assertThat(beat.after(42, 99)).isEqualTo(47);
    assertThat(beat.after(47, 48)).isGreaterThan(47);
    assertThat(new Beat(Duration.ofNanos(10), 5, null, Duration.ofNanos(51)).after(0, 1))
        .isEqualTo(24);
  }

  /**
   * For each process its pid, its own time and its reaped children's. All but the first are forks.
   */
  private Meter read(long... triples) {
    system.processes.clear();
    List<Long> pids = new ArrayList<>();
    for (int i = 0; i < triples.length; i += 3) {
      Gauges.Flow disk = new Gauges.Flow(0, 10 * (triples[i + 1] + triples[i + 2]));
      system.processes.put(
          triples[i], new Gauges.Counted(triples[i + 1], triples[i + 2], disk, i > 0));
      pids.add(triples[i]);
    }
    return family.read(pids, null, null);
  }

  private static final class Scripted implements Gauges {
    final Map<Long, Counted> processes = new HashMap<>();
    Map<Long, Long> threads = Map.of();
    boolean inherits = true;

    @Override
    public boolean inheritsCounts() {
      return inherits;
    }

    @Override
    public Collection<Long> pids() {
      return processes.keySet();
    }

    @Override
    public Counted counted(long pid) {
      return processes.get(pid);
    }

    @Override
    public Long memoryBytes(long pid, boolean apportioned) {
      return apportioned ? 600L : 1000L;
    }

    @Override
    public Map<Long, Long> threadMillis(List<Long> pids, Predicate<String> named) {
      return threads;
    }

    @Override
    public Disks disks() {
      return null;
    }

    @Override
    public Long idleMillis() {
      return null;
    }

    @Override
    public Flow traffic(long pid, String device) {
      return null;
    }
  }
}
