package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.sql.Transaction;
import dev.storebench.adapters.sql.YcsbShard;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The user's database file, with one writer and a pool of readers. */
final class YcsbFile implements YcsbShard {
  private final Path file;
  private final Duration timeout;
  private final Writer writer;
  private final Readers readers;

  YcsbFile(Target target, YcsbUrl url) throws StoreException {
    file = url.file();
    timeout = target.timeout();
    writer = new Writer(() -> url.connect(target));
    readers = new Readers(target, () -> url.connect(target));
  }

  @Override
  public int query(String sql, Work work) throws StoreException {
    return readers.run(session -> work.on(session.prepare(sql)));
  }

  @Override
  public int write(String sql, Work work) throws StoreException {
    return writer.run(timeout, session -> work.on(session.prepare(sql)));
  }

  @Override
  public int bulk(String sql, Work work) throws StoreException {
    return writer.run(
        Writer.UNHURRIED,
        session -> {
          try (Transaction transaction = session.begin()) {
            int rows = work.on(session.prepare(sql));
            transaction.commit();
            return rows;
          }
        });
  }

  @Override
  public void connect() throws StoreException {
    readers.connectAll();
  }

  @Override
  public Profile describe() throws StoreException {
    return writer.run(Writer.UNHURRIED, SqliteProfile::of);
  }

  @Override
  public List<Usage> usage() throws StoreException {
    return SqliteStore.usageOf(String.valueOf(file.getFileName()), file);
  }

  @Override
  public void close() {
    readers.close();
    writer.close();
  }
}
