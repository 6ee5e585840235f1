/** RocksDB in the trial's process: a column family with one packed value for each record. */
@NullMarked
package dev.storebench.adapters.rocksdb;

import org.jspecify.annotations.NullMarked;
