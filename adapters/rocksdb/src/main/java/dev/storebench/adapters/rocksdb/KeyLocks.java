package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Orders the writes of one key, as a row lock does. There are so many stripes that writes of
 * different keys seldom meet, and so share their syncs in RocksDB's group commit.
 */
final class KeyLocks {
  private static final int STRIPE_BITS = 14;

  private final Lock[] stripes = new Lock[1 << STRIPE_BITS];
  private final long timeoutNanos;

  KeyLocks(Duration timeout) {
    Arrays.setAll(stripes, stripe -> new ReentrantLock(true));
    timeoutNanos = timeout.toNanos();
  }

  /** Returns the key's lock, held. */
  Lock lock(byte[] key) throws StoreException {
    int hash = 0;
    for (byte each : key) {
      hash = (hash ^ each) * 0x9E3779B1;
    }
    Lock lock = stripes[hash >>> (Integer.SIZE - STRIPE_BITS)];
    try {
      if (lock.tryLock(timeoutNanos, TimeUnit.NANOSECONDS)) {
        return lock;
      }
      throw StoreException.failed("busy", "the record's lock did not become free in time", null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.failed("interrupted", "interrupted while waiting for a lock", e);
    }
  }
}
