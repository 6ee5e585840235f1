package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** One pipeline on its way: a statement for each request, ended in the order of the answers. */
final class Flight {
  private record Arrival(int place, CompletionStage<AsyncResultSet> answer) {}

  private final Client client;
  private final Records records;
  private final Pipeline pipeline;
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
  private int away;

  Flight(Client client, Records records, Pipeline pipeline) {
    this.client = client;
    this.records = records;
    this.pipeline = pipeline;
  }

  void run() throws StoreException {
    int place = 0;
    try {
      for (; place < pipeline.size(); place++) {
        send(place);
        for (Arrival early = arrivals.poll(); early != null; early = arrivals.poll()) {
          end(early);
        }
      }
    } catch (StoreException e) {
      // Each of the rest would wait as long again, for room or for its statement to be prepared.
      StoreException unsent = StoreException.failed(e.errorClass(), e.getMessage(), e);
      for (; place < pipeline.size(); place++) {
        pipeline.failed(place, unsent);
      }
    }
    try {
      while (away > 0) {
        end(arrivals.take());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.unknown("interrupted", "interrupted while waiting for an answer", e);
    }
  }

  private void send(int place) throws StoreException {
    CompletionStage<AsyncResultSet> answer = client.send(statement(pipeline.request(place)));
    away++;
    answer.whenComplete((result, error) -> arrivals.add(new Arrival(place, answer)));
  }

  private BoundStatement statement(Request request) throws StoreException {
    return switch (request.operation()) {
      case READ ->
          client.asAsked(records.read(request.key().toString(), request.readFields()), request);
      case INSERT, UPSERT -> records.insert(request);
      case UPDATE -> records.update(request);
      case DELETE -> records.delete(request);
      default -> throw new IllegalArgumentException(request.operation().label());
    };
  }

  private void end(Arrival arrival) {
    away--;
    int place = arrival.place();
    Request request = pipeline.request(place);
    try {
      List<Row> rows = client.rows(arrival.answer());
      if (request.operation() == Operation.READ && !rows.isEmpty()) {
        pipeline.reply(place).record(request.key());
        Records.giveFields(rows.get(0), request, pipeline.reply(place));
      }
      pipeline.answered(place, true);
    } catch (StoreException e) {
      pipeline.failed(place, e);
    }
  }
}
