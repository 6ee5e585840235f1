package dev.storebench.benchmarks.peers;

import java.util.concurrent.atomic.AtomicLong;

/** The limit: a loop of nothing but the one clock read that a request of a closed loop needs. */
final class ClockLoop {
  private static final int BLOCK = 1024;

  /** Keeps the JIT from dropping the reads. */
  static volatile long sink;

  private ClockLoop() {}

  public static void main(String[] arguments) throws InterruptedException {
    AtomicLong reads = new AtomicLong();
    Thread loop =
        new Thread(
            () -> {
              while (true) {
                sink = block();
                reads.addAndGet(BLOCK);
              }
            });
    loop.setDaemon(true);
    loop.start();
    System.out.println(new Window().after(1, 1, reads::get).line());
  }

  private static long block() {
    long sum = 0;
    for (int read = 0; read < BLOCK; read++) {
      sum += System.nanoTime();
    }
    return sum;
  }
}
