package dev.storebench.adapters.mongodb;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import java.util.List;
import org.bson.Document;

/** Looks into a server and sets its fail points, with the bare driver. */
record Admin(MongoClient client) {
  MongoDatabase database() {
    return client.getDatabase("storebench");
  }

  Document command(Document command) {
    return client.getDatabase("admin").runCommand(command);
  }

  long status(String... path) {
    return command(new Document("serverStatus", 1))
        .getEmbedded(List.of(path), Number.class)
        .longValue();
  }

  void failNextUpdate(String how) {
    failPoint("failCommand", new Document("times", 1), "{failCommands: ['update'], " + how + "}");
  }

  /** Returns how often the fail point had been entered. */
  long failPoint(String name, Object mode, String data) {
    Document command =
        new Document("configureFailPoint", name)
            .append("mode", mode)
            .append("data", Document.parse(data));
    return command(command).get("count", Number.class).longValue();
  }
}
