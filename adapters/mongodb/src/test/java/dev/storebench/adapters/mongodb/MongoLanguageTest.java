package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.types.Decimal128;
import org.junit.jupiter.api.Test;

class MongoLanguageTest {
  private final Language language = new MongoLanguage();

  @Test
  void commandsAreSplitWithTheirLinesAndParameters() {
    String text =
        "\uFEFF// :no }\r\n{find: 'a', filter: {x::b, y: ':no // }', z: [:a.from, :b,],}};\r\n"
            + "/* :no\r\n */ {\"aggregate\": \"a\",\r\n pipeline: [{$out: 'b'}]} // end";
    assertThat(language.read(text))
        .containsExactly(
            new Statement(
                "{find: 'a', filter: {x::b, y: ':no // }', z: [:a.from, :b,],}}",
                1,
                List.of("b", "a.from"),
                false),
            new Statement(
                "{\"aggregate\": \"a\",\r\n pipeline: [{$out: 'b'}]}", 3, List.of(), true));
    assertThat(language.read(" // nothing\n")).isEmpty();
  }

  @Test
  void constantsAreWhatTheDriversOwnReaderMakesOfThem() {
    String filter =
        """
        {a: ObjectId("65a1b2c3d4e5f60718293a4b"), b: {$date: "2024-01-31T12:00:00+01:00"},
         c: {$date: {$numberLong: "-5"}}, d: NumberDecimal("1.10"), e: /^a\\/b/i, f: -1.5e3,
         g: 5000000000, h: 7, i: {$binary: {base64: "AQI=", subType: "00"}}, j: 'it\\'s \\u00e9',
         k: UUID("00112233-4455-6677-8899-aabbccddeeff"), l: null, m: {$minKey: 1}}""";
    assertThat(filled("{find: 'c', filter: " + filter + "}").get("filter"))
        .isEqualTo(BsonDocument.parse(filter));
  }

  @Test
  void decimalIsALongOrADoubleOnlyWhereThatLosesNothing() {
    assertThat(Stream.of("3.00", "-0", "1.10", "NaN", "0.12345678901234567890"))
        .map(text -> Values.fromBson(new BsonDecimal128(Decimal128.parse(text))))
        .containsExactly(3L, 0L, 1.1, Double.NaN, new BigDecimal("0.12345678901234567890"));
  }

  @Test
  void everyCollectionGetsThePrefix() {
    String text =
        """
        {aggregate: "#a", pipeline: [
          {$lookup: {from: "#b", as: "x", pipeline: [{$unionWith: "#c"}]}},
          {$facet: {f: [{$graphLookup: {from: "#d", as: "from"}}, {$unionWith: {coll: "#e"}}]}},
          {$set: {from: "text"}}, {$merge: {into: "#f"}}, {$out: "#g"}], cursor: {}}""";
    assertThat(filled(text.replace("#", "")))
        .isEqualTo(BsonDocument.parse(text.replace("#", "p_")));
  }

  @Test
  void whatCannotBeRunIsRefusedWithItsLineAndWhatToWrite() {
    refused("\ndb.carts.updateOne({})", 1, "{update: \"carts\", updates:");
    refused("{find: 'a',\n filter: {a:b}}", 1, "field: :b");
    refused("{find: 'a', filter: {t: {$gt: 1},\n\n t: {$lt: 2}}}", 2, "twice");
    refused("{find: 'a', filter: {:a: 1}}", 0, "not the name of a field");
    refused("{find: 'a', filter: {a: new Date()}}", 0, "write a parameter");
    refused("{find: 'a', filter: {a: NumberInt(5000000000)}}", 0, "is no NumberInt");
    refused("{find: 'a', filter: {a: {$binary: :b}}}", 0, "takes no parameter");
    refused("{find: 'a', filter: {$where: :code}}", 0, "as code");
    refused("{find: 'a', filter: {a: 1}", 0, "the text ends");
    refused("{find: 'a', filter: " + "[".repeat(100_000), 0, "nested");
    refused("{find: 'a', filtre: {}}", 0, "filter");
    refused("{find: :name}", 0, "in quotes");
    refused("{find: 'a'}\n{dropDatabase: 1}", 1, "createIndexes");
    refused("{count: 'a', $db: 'other'}", 0, "leave it out");
    refused("{count: 'a', maxTimeMS: 5}", 0, "timeout");
    refused("{insert: 'a', documents: [{}], writeConcern: {w: 0}}", 0, "w: 1");
    refused("{aggregate: 'a', pipeline: [{$out: {db: 'x', coll: 'y'}}]}", 0, "no database");
    refused(
        "{aggregate: 'a', pipeline: [{$merge: {into: {db: 'x', coll: 'y'}}}]}", 0, "no database");
    refused("{aggregate: 'a', pipeline: [{$lookup: :spec}]}", 0, "written out");
    refused("{aggregate: 'a', pipeline: [{$currentOp: {}}]}", 0, "no stage");
  }

  @Test
  void onlyAStartedStandaloneServerIsKnownToLackTransactions() {
    assertThat(language.whyNoTransactions(Mongod.HOSTED).orElseThrow()).contains("replica-set");
    assertThat(language.whyNoTransactions(Mongod.HOSTED.at("mongodb://h", null, null))).isEmpty();
    assertThat(
            language.whyNoTransactions(
                Mongod.HOSTED.withReplication(Replication.of(ReplicaSet.TOPOLOGY))))
        .isEmpty();
  }

  @Test
  void loadIsMergedByCollectionInOrderAndNotPastOtherCommands() {
    String a = "{insert: 'a', documents: [{n: 1}]}";
    String b = "{insert: 'b', documents: [{n: 1}]}";
    String update = "{update: 'a', updates: [{q: {}, u: {}}]}";
    String copy = "{aggregate: 'b', pipeline: [{$out: 'c'}]}";
    Bulk bulk = new Bulk();
    Stream.of(a, b, a, b, update, update, a, b, copy, b)
        .forEach(text -> bulk.add(command(text), filled(text)));
    assertThat(bulk.runs())
        .map(
            run ->
                run.command.verb()
                    + " "
                    + run.command.collections()
                    + " "
                    + run.document()
                        .getArray(String.valueOf(run.command.verb().list), new BsonArray())
                        .size())
        .containsExactly(
            "INSERT [a] 2",
            "INSERT [b] 3",
            "UPDATE [a] 2",
            "INSERT [a] 1",
            "AGGREGATE [b, c] 0",
            "INSERT [b] 1");
  }

  private static Command command(String text) {
    return Command.of(new Parser(text).documents().get(0));
  }

  private static BsonDocument filled(String text) {
    return command(text).template().fill(List.of(), "p_");
  }

  private void refused(String text, int line, String part) {
    assertThatThrownBy(() -> language.read(text))
        .hasMessageContaining(part)
        .isInstanceOfSatisfying(
            StatementException.class, e -> assertThat(e.line()).isEqualTo(line));
  }
}
