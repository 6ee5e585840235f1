package dev.storebench.engine.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Usage;
import dev.storebench.config.Secrets;
import dev.storebench.engine.data.MapStore;
import dev.storebench.results.raw.Account;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InquiryTest {
  private static final List<Usage> ANSWER =
      List.of(new Usage("db", Map.of(Usage.Figure.DISK_BYTES, 7L), false, "It is hunter2."));

  private final BlockingQueue<Account> accounts = new LinkedBlockingQueue<>();

  @Test
  void readingThatThrowsCostsOnlyItselfAndNoSecretGetsOut() throws InterruptedException {
    inquire(
        asked -> {
          if (asked < 2) {
            throw new IllegalStateException("no");
          }
          return ANSWER;
        });
    Account account = accounts.take();
    assertThat(account.atNanos()).isPositive();
    assertThat(account.servers().get(0).diskBytes()).isEqualTo(7);
    assertThat(account.servers().get(0).note()).isEqualTo("It is ***.");
  }

  @Test
  void storeThatHangsDoesNotHoldUpTheEnd() {
    Semaphore hanging = new Semaphore(0);
    Semaphore released = new Semaphore(0);
    Inquiry inquiry =
        inquire(
            asked -> {
              if (asked > 0) {
                hanging.release();
                released.acquireUninterruptibly();
              }
              return ANSWER;
            });
    hanging.acquireUninterruptibly();
    inquiry.finish(false);
    assertThat(accounts).singleElement().matches(account -> account.atNanos() < 0);
    released.release();
  }

  private Inquiry inquire(IntFunction<List<Usage>> answers) {
    AtomicInteger asked = new AtomicInteger();
    MapStore store =
        new MapStore() {
          @Override
          public List<Usage> usage() {
            return answers.apply(asked.getAndIncrement());
          }
        };
    Secrets secrets = new Secrets(List.of("hunter2"), List.of());
    Inquiry inquiry = new Inquiry(store, secrets, 1L, Duration.ofNanos(2));
    inquiry.askAfterLoad();
    inquiry.start(System.nanoTime() + 1, accounts::add);
    return inquiry;
  }
}
