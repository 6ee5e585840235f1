package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.testkit.AdapterContract;
import dev.storebench.adapters.testkit.SampleStatements;
import java.util.Optional;

class SqliteContractTest extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new SqliteAdapter();
  }

  @Override
  protected Optional<SampleStatements> sampleStatements() {
    return Optional.of(
        new SampleStatements(
            "CREATE TABLE items (k text PRIMARY KEY, t text, w bigint, r float8, at timestamptz)",
            "INSERT INTO items VALUES (:key, :text, :whole, :real, :time)",
            "SELECT t, w, r, at FROM items WHERE k = :key",
            "SELECT colour FROM items",
            "no such column: colour"));
  }
}
