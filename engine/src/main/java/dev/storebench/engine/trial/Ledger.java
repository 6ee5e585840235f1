package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.Lookup;
import dev.storebench.engine.load.Pace;
import dev.storebench.engine.load.Source;
import dev.storebench.results.raw.TrialEvent.CountersVerified;
import dev.storebench.workloads.Cursor;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.RequestStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A workload's requests, with an account of what each counter's total must be afterwards. Only
 * trials with faults use it: looking an account up allocates, and workers share the accounts.
 */
final class Ledger implements Source {
  private static final int MOST_ACCOUNTS = 20_000;

  private static final class Account {
    final String key;
    final AtomicLong acknowledged = new AtomicLong();

    /** What was sent and not refused. It includes what is still under way. */
    final AtomicLong possible = new AtomicLong();

    volatile long opening;
    volatile long owed;
    volatile long lost;
    volatile long excess;

    Account(String key) {
      this.key = key;
    }
  }

  private final Source workload;
  private final Map<String, Account> byKey = new HashMap<>();
  private final List<Account> accounts;

  Ledger(TrialSpec spec, DataSet data, Source workload) {
    this.workload = workload;
    if (data.records() <= MOST_ACCOUNTS) {
      Bytes key = new Bytes();
      for (long counter = 0; counter < data.records(); counter++) {
        data.key(counter, key);
        byKey.computeIfAbsent(key.toString(), Account::new);
      }
    } else {
      sample(spec, data);
    }
    accounts = List.copyOf(byKey.values());
  }

  /**
   * Takes the counters of evenly spaced requests, which follow from the seed. An even spread over
   * the counters themselves would miss the busy ones, where losses are.
   */
  private void sample(TrialSpec spec, DataSet data) {
    Pace pace = spec.pace();
    double seconds = pace.warmup().plus(pace.duration()).toNanos() / 1e9;
    double requests = Objects.requireNonNull(pace.rate()) * seconds;
    double increments = requests * data.workload().mix().share(Operation.INCREMENT);
    double stride = Math.max(1, increments / MOST_ACCOUNTS);
    Cursor cursor = new RequestStream(data, spec.seed(), spec.trial()).cursor();
    Request request = new Request(workload.layout());
    for (long step = 0; step * stride < requests && byKey.size() < MOST_ACCOUNTS; step++) {
      long index = (long) (step * stride);
      if (cursor.operationAt(index) == Operation.INCREMENT) {
        // About when it is due, which is near enough to follow a hot set that moves.
        long dueNanos = (long) (index / requests * seconds * 1e9) - pace.warmup().toNanos();
        cursor.fill(index, dueNanos, request);
        byKey.computeIfAbsent(request.key().toString(), Account::new);
      }
    }
  }

  /** How many counters have an account. They are numbered from 0. */
  int size() {
    return accounts.size();
  }

  /** Reads the total that earlier trials left in a counter. Without this, it starts at 0. */
  void open(int counter, Lookup lookup) throws StoreException {
    Account account = accounts.get(counter);
    account.opening = lookup.total(account.key);
  }

  /**
   * Reads a counter's total. The least that it may be is taken before the read and the most after
   * it, so an increment that is still under way counts neither as lost nor as excess.
   */
  void audit(int counter, Lookup lookup) throws StoreException {
    Account account = accounts.get(counter);
    long owed = account.acknowledged.get();
    long gained = lookup.total(account.key) - account.opening;
    account.owed = owed;
    account.lost = Math.max(0, owed - gained);
    account.excess = Math.max(0, gained - account.possible.get());
  }

  /** The sum of the audits, if all were made. */
  CountersVerified balance(boolean audited) {
    return new CountersVerified(
        accounts.size(),
        accounts.stream().mapToLong(each -> audited ? each.owed : each.acknowledged.get()).sum(),
        audited ? accounts.stream().mapToLong(each -> each.lost).sum() : null,
        audited ? accounts.stream().mapToLong(each -> each.excess).sum() : null);
  }

  @Override
  public Layout layout() {
    return workload.layout();
  }

  @Override
  public Set<Operation> operations() {
    return workload.operations();
  }

  @Override
  public boolean missesExpected() {
    return workload.missesExpected();
  }

  @Override
  public boolean scansFromPrefix() {
    return workload.scansFromPrefix();
  }

  @Override
  public Maker maker() {
    return new Entries(workload.maker());
  }

  private final class Entries implements Maker {
    private final Maker maker;
    private @Nullable Account account;
    private long amount;

    Entries(Maker maker) {
      this.maker = maker;
    }

    @Override
    public void fill(long index, long dueNanos, Request request) {
      maker.fill(index, dueNanos, request);
      boolean raises = request.operation() == Operation.INCREMENT;
      account = raises ? byKey.get(request.key().toString()) : null;
      amount = request.amount();
    }

    @Override
    public Operation operationAt(long index) {
      return maker.operationAt(index);
    }

    @Override
    public int leastItems() {
      return maker.leastItems();
    }

    @Override
    public void sending() {
      maker.sending();
      if (account != null) {
        account.possible.addAndGet(amount);
      }
    }

    @Override
    public void acknowledged() {
      maker.acknowledged();
      if (account != null) {
        account.acknowledged.addAndGet(amount);
      }
    }

    @Override
    public void refused() {
      maker.refused();
      if (account != null) {
        account.possible.addAndGet(-amount);
      }
    }
  }
}
