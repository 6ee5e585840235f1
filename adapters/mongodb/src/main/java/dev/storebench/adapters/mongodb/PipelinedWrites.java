package dev.storebench.adapters.mongodb;

import static java.util.Objects.requireNonNull;

import com.mongodb.ClientBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.MongoNamespace;
import com.mongodb.MongoWriteConcernException;
import com.mongodb.MongoWriteException;
import com.mongodb.WriteError;
import com.mongodb.client.model.bulk.ClientBulkWriteOptions;
import com.mongodb.client.model.bulk.ClientBulkWriteResult;
import com.mongodb.client.model.bulk.ClientNamespacedWriteModel;
import com.mongodb.client.model.bulk.ClientReplaceOneOptions;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Sends a pipeline's writes as one unordered {@code bulkWrite}, which reports on each of them. The
 * commands of servers before 8.0 give only the sum of what their updates matched.
 */
final class PipelinedWrites {
  private static final ClientBulkWriteOptions EACH_BY_ITSELF =
      ClientBulkWriteOptions.clientBulkWriteOptions().ordered(false).verboseResults(true);
  private static final ClientReplaceOneOptions UPSERT =
      ClientReplaceOneOptions.clientReplaceOneOptions().upsert(true);

  private final Client client;
  private final Schema schema;
  private final MongoNamespace records;

  PipelinedWrites(Client client, Schema schema, MongoNamespace records) {
    this.client = client;
    this.schema = schema;
    this.records = records;
  }

  void send(Pipeline pipeline) throws StoreException {
    List<ClientNamespacedWriteModel> writes = new ArrayList<>(pipeline.size());
    for (int place = 0; place < pipeline.size(); place++) {
      writes.add(write(pipeline.request(place)));
    }
    // The server may refuse the whole command after some of its writes, as when it steps down.
    client.call(
        () -> {
          try {
            ClientBulkWriteResult result = client.bulkWrite(writes, EACH_BY_ITSELF);
            for (int place = 0; place < pipeline.size(); place++) {
              answer(pipeline, place, result);
            }
          } catch (ClientBulkWriteException e) {
            for (int place = 0; place < pipeline.size(); place++) {
              end(pipeline, place, e);
            }
          }
          return true;
        },
        pipeline.size() > 1);
  }

  private ClientNamespacedWriteModel write(Request request) {
    return switch (request.operation()) {
      case INSERT -> ClientNamespacedWriteModel.insertOne(records, schema.record(request));
      case UPSERT ->
          ClientNamespacedWriteModel.replaceOne(
              records, Schema.id(request), schema.record(request), UPSERT);
      case UPDATE ->
          ClientNamespacedWriteModel.updateOne(
              records, schema.live(request), schema.change(request));
      case DELETE -> ClientNamespacedWriteModel.deleteOne(records, Schema.id(request));
      default -> throw new IllegalArgumentException(request.operation().label());
    };
  }

  /** As for a single write, an unmet write concern counts before the write's own error. */
  private void end(Pipeline pipeline, int place, ClientBulkWriteException e) {
    WriteError own = e.getWriteErrors().get(place);
    MongoException whole = e.getCause();
    if (!e.getWriteConcernErrors().isEmpty()) {
      whole =
          new MongoWriteConcernException(
              e.getWriteConcernErrors().get(0), null, e.getServerAddress(), Set.of());
    } else if (own != null) {
      MongoException refusal = new MongoWriteException(own, e.getServerAddress(), Set.of());
      pipeline.failed(place, client.sent(refusal, false));
      return;
    }
    if (whole == null) {
      answer(pipeline, place, e.getPartialResult().orElseThrow());
    } else {
      pipeline.failed(place, client.sent(whole, true));
    }
  }

  private static void answer(Pipeline pipeline, int place, ClientBulkWriteResult result) {
    boolean missed =
        pipeline.request(place).operation() == Operation.UPDATE
            && requireNonNull(
                        result.getVerboseResults().orElseThrow().getUpdateResults().get(place))
                    .getMatchedCount()
                == 0;
    pipeline.answered(place, !missed);
  }
}
