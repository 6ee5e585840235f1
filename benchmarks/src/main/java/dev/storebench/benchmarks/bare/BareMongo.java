package dev.storebench.benchmarks.bare;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.storebench.adapters.api.Target;
import java.util.List;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** One client, whose pool the threads share. */
final class BareMongo implements Driver, Driver.Calls {
  private final MongoClient client;
  private final MongoCollection<BsonDocument> records;
  private final List<String> fields;

  BareMongo(Target target) {
    client = MongoClients.create(target.location() + "&maxPoolSize=" + target.connections());
    records =
        client.getDatabase("storebench").getCollection(target.namespace(), BsonDocument.class);
    fields = target.layout().fields();
  }

  @Override
  public Calls connect() {
    return this;
  }

  @Override
  public boolean read(Call call) {
    return records.find(id(call)).first() != null;
  }

  @Override
  public boolean update(Call call) {
    BsonDocument field = new BsonDocument(fields.get(call.field), new BsonBinary(call.value));
    return records.updateOne(id(call), new BsonDocument("$set", field)).getMatchedCount() == 1;
  }

  @Override
  public void close() {
    client.close();
  }

  private static BsonDocument id(Call call) {
    return new BsonDocument("_id", new BsonString(call.text));
  }
}
