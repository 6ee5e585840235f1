package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoDatabase;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** The user's commands, on a standalone server that another test has started. */
abstract class MongoStatementsContract {
  abstract String url();

  abstract Admin admin();

  @Test
  void statementsGiveRowsAndTakeBackWhatTheyGave() throws Exception {
    try (Script script = script("rows", Scope.OWN, Mongod.PATIENT)) {
      List<Object> values =
          Arrays.asList(
              "$a",
              1L << 40,
              0.5,
              true,
              null,
              Instant.ofEpochMilli(7),
              new UUID(1, 2),
              Map.of("k", List.of(1L)));
      assertThat(script.run("{insert: 't', documents: [{_id: 1, v: :v}, {_id: 2, w: 3}]}", values))
          .isEqualTo(Rows.NONE);
      assertThat(script.run("{find: 't', sort: {_id: 1}}"))
          .isEqualTo(
              new Rows(
                  List.of("_id", "v", "w"),
                  List.of(Arrays.asList(1L, values, null), Arrays.asList(2L, null, 3L))));
      assertThat(script.show("{count: 't', query: {w: NumberInt(:w)}}", "3")).isEqualTo("[[1]]");
      assertThat(script.show("{distinct: 't', key: '_id'}")).isEqualTo("[[1], [2]]");
      String take = "{findAndModify: 't', query: {w: 3}, remove: true}";
      assertThat(script.show(take)).isEqualTo("[[2, 3]]");
      assertThat(script.show(take)).isEqualTo("[]");

      script.run(
          "{insert: 'r', documents: [{d: NumberDecimal('1.00000000000000000001'), r: /a/i, b: {$binary: {base64: 'AQI=', subType: '80'}}, s: 'É'}]}");
      Object[] row = script.run("{find: 'r', projection: {s: 0}}").values().get(0).toArray();
      assertThat(
              script.show(
                  "{find: 'r', filter: {_id: :id, d: :d, r: {$eq: :r}, b: :b, s: 'e'}, projection: {_id: 0, s: 1}, hint: '_id_', collation: {locale: 'fr', strength: 1}}",
                  row))
          .isEqualTo("[[É]]");
      Mongod.assertError(
          "refused",
          false,
          () -> script.run("{find: 't', filter: {v: :v}}", Map.of("$ne", 1L)),
          ":v");
      Mongod.assertError(
          "refused", false, () -> script.run("{find: 't', limit: :n}", 1.5), "limit");
    }
  }

  @Test
  void boundValuesAreNeverEvaluated() throws Exception {
    try (Script script = script("literal", Scope.OWN, Mongod.PATIENT)) {
      script.run("{insert: 't', documents: [{_id: 1, a: '$b', b: 'field'}]}");
      script.run("{update: 't', updates: [{q: {a: :s}, u: [{$set: {c: :s}}]}]}", "$b");
      script.run("{findAndModify: 't', query: {}, update: {$set: {d: :s}}}", "$b");
      assertThat(
              script.show(
                  "{find: 't', filter: {$expr: {$eq: ['$a', :s]}}, projection: {c: 1, d: 1, e: :s}}",
                  "$b"))
          .isEqualTo("[[1, $b, $b, $b]]");
      assertThat(
              script.show(
                  """
          {aggregate: 't', pipeline: [{$match: {a: :s}}, {$limit: :n},
            {$lookup: {from: 't', let: {s: :s}, as: 'j', pipeline: [{$match: {$expr: {$eq: ['$a', '$$s']}}}]}},
            {$project: {_id: 0, n: :n, own: {$literal: :s}, list: :list, size: {$size: :list}, j: {$size: '$j'}}}]}""",
                  "$b",
                  5L,
                  List.of("$b", "x")))
          .isEqualTo("[[5, $b, [$b, x], 2, 1]]");
    }
  }

  @Test
  void loadAndCursorPassSixteenMegabytesInFewCommands() throws Exception {
    try (Script script = script("large", Scope.OWN, Mongod.PATIENT)) {
      String text = "x".repeat(100_000);
      List<Bound> batch =
          LongStream.range(0, 200)
              .mapToObj(
                  id -> Script.bound("{insert: 't', documents: [{_id: :id, v: :v}]}", id, text))
              .toList();
      long inserts = admin().status("metrics", "commands", "insert", "total");
      script.store().statements().load(batch);
      assertThat(admin().status("metrics", "commands", "insert", "total") - inserts).isEqualTo(3);
      long more = admin().status("opcounters", "getmore");
      assertThat(script.run("{find: 't', projection: {_id: 1}}").values()).hasSize(200);
      assertThat(script.run("{aggregate: 't', pipeline: []}").values()).hasSize(200);
      assertThat(admin().status("opcounters", "getmore") - more).isOne();
      script.store().remove();
    }
  }

  @Test
  void checkGivesTheServersWordsAndChangesNothing() throws Exception {
    try (Script script = script("storebench_checked", Scope.OWN, Mongod.PATIENT)) {
      script.store().create();
      script.check("{insert: 't', documents: [{_id: :id}]}", 1L);
      script.check(
          "{update: 't', updates: [{q: {}, u: {$set: {a: 1}}, upsert: true}, {q: {}, u: {}}]}");
      script.check("{findAndModify: 't', query: {}, update: {$inc: {a: 1}}, upsert: true}");
      script.check("{delete: 't', deletes: [{q: {}, limit: 0}]}");
      script.check("{aggregate: 't', pipeline: [{$out: 'u'}]}");
      script.check("{count: 't'}");
      script.check("{distinct: 't', key: 'a'}");
      Map.of(
              "{find: 't', filter: {a: {$gtt: 1}}}", "$gtt",
              "{insert: 't', documents: [{}], orderd: true}", "orderd",
              "{insert: 't', documents: {}}", "array of documents",
              "{update: 't', updates: [{q: {}, u: {}}, {q: {}, u: {$sett: {a: 1}}}]}", "$sett",
              "{findAndModify: 't', update: {$sett: {a: 1}}}", "$sett",
              "{aggregate: 't', pipeline: [{$group: {_id: 1, n: {$summ: 1}}}]}", "$summ")
          .forEach(
              (text, word) ->
                  assertThatThrownBy(() -> script.check(text), text)
                      .isInstanceOf(StoreException.class)
                      .hasMessageContaining(word));
      assertThat(admin().database().listCollectionNames())
          .filteredOn(name -> name.startsWith("storebench_checked"))
          .containsExactly("storebench_checked");
    }
  }

  @Test
  void checkRefusesNothingForANull() throws Exception {
    try (Script script = script("unknown", Scope.OWN, Mongod.PATIENT);
        Script reader = script("unused", Scope.EXISTING_READ_ONLY, Mongod.PATIENT)) {
      for (String text :
          List.of(
              "{find: 't', filter: {a: {$in: :v}}}",
              "{find: 't', limit: :v}",
              "{aggregate: 't', pipeline: [{$set: {a: {$concatArrays: :v}}}, {$limit: :v}]}",
              "{insert: 't', documents: :v}",
              "{update: 't', updates: [{q: {}, u: {$inc: {n: :v}}}]}")) {
        script.check(text, (Object) null);
      }
      Mongod.assertError(
          "refused",
          false,
          () -> reader.check("{find: 'absent', limit: :v}", (Object) null),
          "no collection \"absent\"");
    }
  }

  @Test
  void emptyListOfDocumentsGivesNoRows() throws Exception {
    try (Script script = script("empty", Scope.OWN, Mongod.PATIENT)) {
      String text = "{insert: 't', documents: :none}";
      script.check(text, List.of());
      assertThat(script.run(text, List.of()).values()).isEmpty();
    }
  }

  @Test
  void errorsInsideAnOkReplyFailOnlyWhereNothingWasWritten() throws Exception {
    try (Script script = script("outcomes", Scope.OWN, Mongod.PATIENT);
        Script hasty =
            Script.open(Mongod.HOSTED, url() + "/late", "n", Scope.OWN, Duration.ofMillis(500))) {
      String one = "{insert: 't', documents: [{_id: :id, n: :n}]}";
      String raise = "{update: 't', updates: [{q: {}, u: {$inc: {n: 1}}, multi: true}]}";
      script.run(one, 1L, 0L);
      Mongod.assertError("duplicate-key", false, () -> script.run(one, 1L, 0L), "E11000");
      Mongod.assertError(
          "duplicate-key",
          true,
          () -> script.run("{insert: 't', documents: [{_id: 2, n: 'x'}, {_id: 1}]}"));
      Mongod.assertError("refused", true, () -> script.run(raise), "non-numeric");
      assertThat(script.show("{find: 't'}")).isEqualTo("[[1, 1], [2, x]]");
      List<Bound> twice = List.of(Script.bound(one, 3L, 0L), Script.bound(one, 3L, 0L));
      Mongod.assertError(
          "duplicate-key", true, () -> script.store().statements().together(twice, false));
      Mongod.assertError(
          "refused",
          false,
          () ->
              script
                  .store()
                  .statements()
                  .transaction(true, runner -> runner.run(Script.bound(one, 4L, 0L))),
          "replica set");
      String touch = "{update: 't', updates: [{q: {_id: 1}, u: {$inc: {n: 1}}}]}";
      admin().failNextUpdate("writeConcernError: {code: 64, errmsg: 'too slow'}");
      Mongod.assertError("write-concern", true, () -> script.run(touch), "too slow");
      admin().failNextUpdate("blockConnection: true, blockTimeMS: 1500");
      Mongod.assertError("timeout", true, () -> hasty.run(touch));
    }
  }

  @Test
  void statementsCarryTheStoresConcernsUnlessTheyHaveTheirOwn() throws Exception {
    StoreSettings settings =
        Mongod.at(url() + "/concerns").withClient(Map.of("readConcernLevel", "majority"));
    MongoDatabase database = admin().client().getDatabase("concerns");
    try (Script script = Script.open(settings, settings.url(), "n", Scope.OWN, Mongod.PATIENT)) {
      script.setUp("{insert: 't', documents: [{}]}");
      database.runCommand(new Document("profile", 2));
      script.run("{findAndModify: 't', update: {a: 1}}");
      script.run("{findAndModify: 't', update: {a: 2}, writeConcern: {w: 1}}");
      script.run("{find: 't'}");
      script.run("{count: 't'}");
      script.run("{count: 't', readConcern: {level: 'available'}}");
      script.store().statements().runStrongest(Script.bound("{find: 't'}"));
      database.runCommand(new Document("profile", 0));
    }
    assertThat(
            database
                .getCollection("system.profile")
                .find(new Document("appName", "storebench"))
                .into(new ArrayList<>()))
        .map(call -> call.get("command", Document.class))
        .map(
            command ->
                command
                    .get("writeConcern", command.get("readConcern", new Document()))
                    .values()
                    .toString())
        .containsExactly(
            "[majority, true]", "[1]", "[majority]", "[majority]", "[available]", "[local]");
  }

  @Test
  void existingDataIsReadByItsOwnNamesAndWrittenOnlyIfAllowed() throws Exception {
    admin().database().getCollection("theirs").insertOne(new Document("_id", 1));
    List<String> before = admin().database().listCollectionNames().into(new ArrayList<>());
    try (Script reader = script("unused", Scope.EXISTING_READ_ONLY, Mongod.PATIENT);
        Script writer = script("unused", Scope.EXISTING, Mongod.PATIENT)) {
      String insert = "{insert: 'theirs', documents: [{_id: 2}]}";
      reader.store().describe();
      assertThat(reader.store().usage()).hasSize(1);
      reader.check("{find: 'theirs'}");
      Mongod.assertError(
          "refused", false, () -> reader.check("{find: 'thiers'}"), "no collection \"thiers\"");
      Mongod.assertError("refused", false, () -> reader.run(insert), "read-only");
      Mongod.assertError(
          "refused",
          false,
          () -> reader.run("{aggregate: 'theirs', pipeline: [{$out: 'x'}]}"),
          "read-only");
      Mongod.assertError("refused", false, () -> writer.run("{dropIndexes: 'theirs', index: '*'}"));
      writer.run(insert);
      assertThat(reader.show("{find: 'theirs'}")).isEqualTo("[[1], [2]]");
    }
    assertThat(admin().database().listCollectionNames())
        .containsExactlyInAnyOrderElementsOf(before);
  }

  private Script script(String namespace, Scope scope, Duration timeout) throws StoreException {
    return Script.open(Mongod.HOSTED, url(), namespace, scope, timeout);
  }
}
