package dev.storebench.engine.usage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import oshi.hardware.CentralProcessor.TickType;

class IdleTimeTest {
  private static final long SECOND = 1_000_000_000;

  @ParameterizedTest
  @ValueSource(ints = {100, 1000})
  void threeIdleCoresOfFourGiveThreeSecondsEachSecondWhateverATickLasts(int ticksPerS) {
    IdleTime idle = new IdleTime();

    assertThat(idle.millis(after(50, ticksPerS), 4, 7 * SECOND)).isZero();
    assertThat(idle.millis(after(51, ticksPerS), 4, 8 * SECOND)).isEqualTo(3000);
    assertThat(idle.millis(after(51, ticksPerS), 4, 8 * SECOND + SECOND / 10)).isNull();
    assertThat(idle.millis(after(53, ticksPerS), 4, 10 * SECOND)).isEqualTo(9000);
  }

  private static long[] after(long seconds, int ticksPerS) {
    long[] ticks = new long[TickType.values().length];
    ticks[TickType.USER.getIndex()] = seconds * ticksPerS;
    ticks[TickType.IDLE.getIndex()] = 3 * seconds * ticksPerS;
    return ticks;
  }
}
