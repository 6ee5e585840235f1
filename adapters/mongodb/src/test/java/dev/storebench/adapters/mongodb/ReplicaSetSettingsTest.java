package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoClientSettings;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a replica set's keys, log lines and answers mean. It needs no server. */
class ReplicaSetSettingsTest {
  private static final Replication THREE = Replication.of(ReplicaSet.TOPOLOGY);
  private static final String OWN =
      "mongodb://db.invalid/?w=2&readPreference=secondary&readPreferenceTags=dc:a"
          + "&readConcernLevel=majority";

  @ParameterizedTest
  @CsvSource({
    "ONE, ANY, 1, nearest, local",
    "MAJORITY, MAJORITY, majority, primary, linearizable",
    "ALL, PRIMARY, 3, primary, local"
  })
  void keysBecomeConcerns(
      Acknowledge acknowledge, ReadFrom readFrom, String w, String preference, String level) {
    MongoClientSettings driver = driver(hosted(THREE.with(acknowledge, readFrom)));
    assertThat(driver.getWriteConcern().getWObject()).hasToString(w);
    assertThat(driver.getWriteConcern().getJournal()).isTrue();
    assertThat(driver.getReadPreference().getName()).isEqualTo(preference);
    assertThat(driver.getReadConcern().getLevel().getValue()).isEqualTo(level);
  }

  @Test
  void keysWinOverTheUrl() {
    MongoClientSettings driver =
        driver(own(Replication.SINGLE.with(Acknowledge.ONE, ReadFrom.MAJORITY)));
    assertThat(driver.getWriteConcern()).isEqualTo(WriteConcern.W1.withJournal(true));
    assertThat(driver.getReadPreference()).isEqualTo(ReadPreference.primary());
    assertThat(driver.getReadConcern()).isEqualTo(ReadConcern.LINEARIZABLE);
  }

  @Test
  void keysThatAreNotGivenLeaveWhatTheUrlSays() {
    MongoClientSettings driver = driver(own(Replication.SINGLE));
    assertThat(driver.getWriteConcern()).isEqualTo(WriteConcern.W2.withJournal(true));
    assertThat(driver.getReadPreference().getName()).isEqualTo("secondary");
    assertThat(driver.getReadConcern()).isEqualTo(ReadConcern.MAJORITY);
  }

  @Test
  void oneNodeIsItsOwnMajorityAndRetriesNothing() {
    MongoClientSettings driver =
        driver(hosted(Replication.SINGLE.with(Acknowledge.ALL, ReadFrom.MAJORITY)));
    assertThat(driver.getWriteConcern()).isEqualTo(WriteConcern.W1.withJournal(true));
    assertThat(driver.getReadPreference()).isEqualTo(ReadPreference.primary());
    assertThat(driver.getReadConcern()).isEqualTo(ReadConcern.DEFAULT);
    assertThat(driver.getRetryWrites() || driver.getRetryReads()).isFalse();
  }

  @Test
  void whatAReplicaSetCannotDoIsRefused() {
    assertRefused("nodes", hosted(new Replication("replica-set", 8, null, null, null, null)));
    assertRefused("failure-timeout", hosted(THREE.withFailureTimeout(Duration.ofMillis(499))));
    assertRefused("read-from", hosted(THREE.with(Acknowledge.ONE, ReadFrom.ALL)));
    assertRefused("acknowledge", own(Replication.SINGLE.with(Acknowledge.ALL, ReadFrom.ANY)));
  }

  @ParameterizedTest
  @CsvSource({"W,1", "readPreference,nearest", "readConcernLevel,local", "directConnection,true"})
  void clientKeyThatContradictsTheStoreIsRefused(String key, String value) {
    StoreSettings settings = hosted(THREE.with(Acknowledge.MAJORITY, ReadFrom.PRIMARY));
    assertRefused("client", settings.withClient(Map.of(key, value)));
  }

  @Test
  void readPreferenceThatTheReportWouldMisstateIsRefused() {
    assertRefused("client", hosted(THREE).withClient(Map.of("readPreference", "secondary")));
  }

  @Test
  void promotionIsWhenWritesArePermittedAndNotWhenTheElectionIsWon() {
    String line =
        "{\"t\":{\"$date\":\"2026-03-01T10:00:02.345+00:00\"},\"s\":\"I\",  \"c\":\"REPL\",    "
            + " \"id\":%d,   \"ctx\":\"OplogApplier-0\",\"msg\":\"%s\"}";
    MongoRecipe recipe = new MongoRecipe();
    assertThat(recipe.promotion(line.formatted(21331, "Transition to primary complete")))
        .contains(Instant.parse("2026-03-01T10:00:02.345Z"));
    assertThat(recipe.promotion(line.formatted(21450, "Election succeeded"))).isEmpty();
    assertThat(recipe.promotion(line.formatted(2133100, "Another"))).isEmpty();
  }

  @Test
  void memberWithWritesToRollBackHasNotCaughtUp() {
    MemberStatus primary = applied(2, 100);
    assertThat(applied(2, 100).hasReached(primary)).isTrue();
    assertThat(applied(2, 99).hasReached(primary)).isFalse();
    assertThat(applied(1, 101).hasReached(primary)).isFalse();
  }

  private static MemberStatus applied(int term, int second) {
    String status = "{term: 2, optimes: {appliedOpTime: {t: %d, ts: Timestamp(%d, 1)}}}";
    return new MemberStatus(Document.parse(status.formatted(term, second)));
  }

  private static StoreSettings hosted(Replication replication) {
    return StoreSettings.of("mongodb").withReplication(replication);
  }

  private static StoreSettings own(Replication replication) {
    return hosted(replication).at(OWN, null, null);
  }

  private static MongoClientSettings driver(StoreSettings settings) {
    String url = Objects.requireNonNullElse(settings.url(), "mongodb://db.invalid");
    return Endpoint.offline(url, settings).driver(4, Duration.ofSeconds(2)).build();
  }

  private static void assertRefused(String key, StoreSettings settings) {
    assertThatThrownBy(() -> new MongoAdapter().check(settings))
        .isInstanceOfSatisfying(SettingException.class, e -> assertThat(e.key()).isEqualTo(key));
  }
}
