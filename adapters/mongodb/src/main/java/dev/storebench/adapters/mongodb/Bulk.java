package dev.storebench.adapters.mongodb;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/**
 * Merges a load's inserts, updates and deletes into few commands. The writes to one collection keep
 * their order, and none moves past a command of another kind, which might read it.
 */
final class Bulk {
  /** Half of the most that a command may hold. */
  private static final int MOST_BYTES = 8 << 20;

  private static final int MOST_WRITES = 100_000;
  private static final BsonDocumentCodec CODEC = new BsonDocumentCodec();

  private final List<Run> runs = new ArrayList<>();
  private final Map<Set<String>, Run> lastByCollection = new HashMap<>();

  /** One command to send. */
  static final class Run {
    final Command command;
    private final BsonDocument options;
    private final BsonArray writes = new BsonArray();
    private long bytes;

    private Run(Command command, BsonDocument options) {
      this.command = command;
      this.options = options;
    }

    BsonDocument document() {
      String list = command.verb().list;
      return list == null || writes.isEmpty() ? options : options.clone().append(list, writes);
    }
  }

  void add(Command command, BsonDocument filled) {
    String list = command.verb().list;
    if (list == null
        || !(filled.get(list) instanceof BsonArray writes)
        || !writes.stream().allMatch(BsonValue::isDocument)) {
      runs.add(new Run(command, filled));
      lastByCollection.clear();
      return;
    }
    filled.remove(list);
    filled.remove("ordered");
    for (BsonValue write : writes) {
      RawBsonDocument encoded = new RawBsonDocument(write.asDocument(), CODEC);
      int bytes = encoded.getByteBuffer().remaining();
      Run run = lastByCollection.get(command.collections());
      if (run == null
          || !run.options.equals(filled)
          || !Objects.equals(run.command.writeConcern(), command.writeConcern())
          || run.bytes + bytes > MOST_BYTES
          || run.writes.size() == MOST_WRITES) {
        run = new Run(command, filled);
        runs.add(run);
        lastByCollection.put(command.collections(), run);
      }
      run.writes.add(encoded);
      run.bytes += bytes;
    }
  }

  List<Run> runs() {
    return runs;
  }
}
