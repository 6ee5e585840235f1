package dev.storebench.workloads.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ModulusTest {
  @Test
  void agreesWithDivisionAtEverySizeAndAroundMultiples() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 20_000; i++) {
      long divisor = 2 + (random.nextLong() >>> random.nextInt(2, 64));
      long any = random.nextLong() >>> random.nextInt(1, 4);
      long multiple = any - any % divisor;
      Modulus modulus = new Modulus(divisor);
      for (long number : new long[] {0, any, multiple, Math.max(0, multiple - 1), Long.MAX_VALUE}) {
        assertThat(modulus.of(number)).as("%d by %d", number, divisor).isEqualTo(number % divisor);
      }
    }
  }
}
