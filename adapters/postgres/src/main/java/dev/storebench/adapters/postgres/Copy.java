package dev.storebench.adapters.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Loads batches with binary COPY. A batch that is already there, whole or in part, makes COPY fail
 * with no effect, and then goes in as inserts that allow for conflicts.
 */
final class Copy {
  private interface Binder {
    void bind(PreparedStatement statement, Request request) throws SQLException;
  }

  private final Route route;
  private final Schema schema;

  Copy(Route route, Schema schema) {
    this.route = route;
    this.schema = schema;
  }

  void records(List<Request> batch) throws StoreException {
    load(connection -> copyRecords(connection, batch), batch, Sql.UPSERT, schema::bindRecord);
  }

  void items(List<Request> batch) throws StoreException {
    load(connection -> copyItems(connection, batch), batch, Sql.APPEND_AGAIN, Schema::bindItem);
  }

  private void load(Client.Work<Long> copy, List<Request> batch, Sql again, Binder binder)
      throws StoreException {
    Client client = route.primary().requests();
    try {
      client.within(Client.PATIENCE, copy);
    } catch (StoreException e) {
      if (!e.errorClass().equals(Errors.DUPLICATE)) {
        throw e;
      }
      client.within(
          Client.PATIENCE,
          connection -> {
            try (PreparedStatement statement = connection.prepareStatement(schema.text(again))) {
              for (Request request : batch) {
                binder.bind(statement, request);
                statement.addBatch();
              }
              return statement.executeBatch();
            }
          });
    }
  }

  private long copyRecords(Connection connection, List<Request> batch) throws SQLException {
    boolean expires = schema.layout().expires();
    int fields = schema.layout().fields().size();
    // Reads compare with the server's clock, which need not agree with this machine's.
    long nowMicros =
        expires ? Long.parseLong(Client.column(connection, schema.text(Sql.CLOCK)).get(0)) : 0;
    Rows rows = new Rows();
    for (Request request : batch) {
      rows.row(1 + fields + (expires ? 1 : 0));
      rows.bytes(request.key());
      for (int field = 0; field < fields; field++) {
        rows.bytes(request.value(field));
      }
      if (expires && request.ttlSeconds() == 0) {
        rows.nothing();
      } else if (expires) {
        rows.number(nowMicros + TimeUnit.SECONDS.toMicros(request.ttlSeconds()));
      }
    }
    return rows.send(connection, schema.text(Sql.COPY_RECORDS));
  }

  private long copyItems(Connection connection, List<Request> batch) throws SQLException {
    Rows rows = new Rows();
    for (Request request : batch) {
      rows.row(4);
      rows.bytes(request.key());
      rows.number(request.timeMillis());
      rows.number(request.itemId());
      rows.bytes(request.item());
    }
    return rows.send(connection, schema.text(Sql.COPY_ITEMS));
  }

  /** COPY's binary format. */
  private static final class Rows extends ByteArrayOutputStream {
    /** The signature, no flags and no extension. */
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

    private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES);

    Rows() {
      writeBytes(HEADER);
    }

    void row(int columns) {
      integer(columns, Short.BYTES);
    }

    void bytes(Bytes value) {
      integer(value.length(), Integer.BYTES);
      write(value.array(), 0, value.length());
    }

    void number(long value) {
      integer(Long.BYTES, Integer.BYTES);
      integer(value, Long.BYTES);
    }

    void nothing() {
      integer(-1, Integer.BYTES);
    }

    long send(Connection connection, String sql) throws SQLException {
      row(-1);
      CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
      copy.writeToCopy(buf, 0, count);
      return copy.endCopy();
    }

    private void integer(long value, int width) {
      word.putLong(0, value);
      for (int i = Long.BYTES - width; i < Long.BYTES; i++) {
        write(word.get(i));
      }
    }
  }
}
