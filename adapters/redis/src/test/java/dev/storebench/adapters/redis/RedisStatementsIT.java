package dev.storebench.adapters.redis;

import static dev.storebench.adapters.redis.Commands.batch;
import static dev.storebench.adapters.redis.Commands.bound;
import static dev.storebench.adapters.redis.Commands.column;
import static dev.storebench.adapters.redis.Commands.layout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;

@Timeout(120)
class RedisStatementsIT {
  private static final String PREFIX = "storebench_t::own:";
  private static OwnServer server;
  private static Jedis admin;

  private final List<Store> opened = new ArrayList<>();
  private Statements statements;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    server = OwnServer.start(StoreSettings.of("redis"), folder);
    admin = server.admin();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void openOwn() throws Exception {
    admin.flushAll();
    open(Scope.OWN, server.settings());
  }

  @AfterEach
  void closeStores() {
    opened.forEach(Store::close);
  }

  @Test
  void listsOfCommandsAgreeWithTheServersFlags() {
    List<String> judged = new ArrayList<>();
    for (Object entry : (List<?>) admin.sendCommand(Command.COMMAND)) {
      List<?> subcommands = (List<?>) ((List<?>) entry).get(9);
      for (Object each : subcommands.isEmpty() ? List.of(entry) : subcommands) {
        String name = Replies.text(((List<?>) each).get(0)).toLowerCase(Locale.ROOT);
        List<String> flags =
            ((List<?>) ((List<?>) each).get(2)).stream().map(Replies::text).toList();
        if (RedisLanguage.READ_ONLY.contains(name) && !name.matches("echo|ping|time")) {
          assertThat(flags).as(name).contains("readonly");
          judged.add(name);
        }
      }
    }
    assertThat(judged).hasSizeGreaterThan(70);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MSET a 1 b 2 c 3",
        "BITOP AND d a b",
        "BRPOP a b 1",
        "BLMPOP 1 2 a b LEFT COUNT 2",
        "ZUNIONSTORE d 2 a b WEIGHTS 1 2",
        "XREAD COUNT 2 STREAMS a b 0 0",
        "XREADGROUP GROUP streams c STREAMS a b > >",
        "XGROUP CREATE a g $",
        "GEORADIUS a 1 1 1 m STORE b",
        "GEORADIUS a 1 1 1 m",
        "SORT a LIMIT 0 1",
        "EVAL return 2 a b c",
        "OBJECT ENCODING a"
      })
  void keysAreThoseThatTheServerFinds(String text) throws Exception {
    CommandLine line = LineParser.parse(text, 0);
    List<?> info = (List<?>) admin.sendCommand(Command.COMMAND, "INFO", line.name());
    List<byte[]> words = line.bind(List.of());
    assertThat(Signature.of(line.name(), (List<?>) info.get(0)).keys(words).stream())
        .map(i -> Replies.text(words.get(i)))
        .containsExactlyInAnyOrderElementsOf(admin.commandGetKeys(text.split(" ")));
  }

  @Test
  void keysStayInTheNamespaceAndGoWithIt() throws Exception {
    admin.set("a", "foreign");
    statements.setUp(bound("XGROUP CREATE s g $ MKSTREAM").statement());
    statements.load(List.of(bound("MSET :pairs", List.of("a", "b", "b", "a"))));
    assertThat(run("EVAL \"redis.call('SET', KEYS[1], ARGV[1]) return KEYS\" 1 c::id d", 7L))
        .containsExactly("c:7");
    assertThat(run("MGET :keys", List.of("a", "none", "c:7"))).containsExactly("b", null, "d");
    assertThat(admin.keys("*"))
        .containsExactlyInAnyOrder("a", PREFIX + "a", PREFIX + "b", PREFIX + "c:7", PREFIX + "s");
    assertThat(opened.get(0).namespaces()).containsExactly("storebench_t");
    opened.get(0).remove();
    assertThat(admin.keys("*")).containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "3"})
  void rowsAreTheSameUnderEitherProtocol(String protocol) throws Exception {
    open(Scope.OWN, server.settings().withClient(Map.of("protocol", protocol)));
    assertThat(run("SET s OK")).isEmpty();
    assertThat(statements.run(bound("GET s")))
        .isEqualTo(new Rows(List.of("value"), List.of(List.of("OK"))));
    assertThat(run("TYPE s")).containsExactly("string");
    assertThat(run("GET none")).isEmpty();
    assertThat(run("HGETALL none")).isEmpty();
    assertThat(run("HSET h :fields", Map.of("f", "é"))).containsExactly(1L);
    assertThat(run("HGETALL h")).containsExactly("f", "é");
    assertThat(run("HRANDFIELD h 1 WITHVALUES")).containsExactly("f", "é");
    run("ZADD z 1.5 a 1700000000000 b inf c");
    assertThat(run("ZRANGE z 0 -1 WITHSCORES"))
        .containsExactly("a", "1.5", "b", "1700000000000", "c", "inf");
    assertThat(run("ZPOPMIN z 1")).containsExactly("a", "1.5");
    assertThat(run("ZMPOP 1 z MAX")).containsExactly("z", List.of(List.of("c", "inf")));
    run("XADD x 1-1 f v");
    assertThat(run("XREAD STREAMS x 0"))
        .containsExactly(List.of("x", List.of(List.of("1-1", List.of("f", "v")))));
    run("LPUSH jobs j");
    assertThat(run("BRPOP jobs 0.01")).containsExactly("jobs", "j");
    assertThat(run("BRPOP jobs 0.01")).isEmpty();
    for (boolean atomic : List.of(false, true)) {
      assertThat(statements.together(batch("SET s OK", "GET s", "GET no", "HGETALL h"), atomic))
          .map(Commands::column)
          .containsExactly(List.of(), List.of("OK"), List.of(), List.of("f", "é"));
    }
  }

  @Test
  void bitmapSurvivesBeingReadAndWrittenBack() throws Exception {
    run("SETBIT a 0 1");
    run("SET b :bits", run("GET a").get(0));
    assertThat(admin.get((PREFIX + "b").getBytes(UTF_8))).containsExactly(0x80);
  }

  @Test
  void commandThatAnEmptyListLeavesNothingToDoIsNotSent() throws Exception {
    List<Bound> both =
        List.of(bound("SADD s :none", List.of()), bound("SADD s a :none", List.of()));
    assertThat(statements.together(both, true))
        .map(Commands::column)
        .containsExactly(List.of(), List.of(1L));
  }

  @Test
  void eachRunAfterTheFirstIsOneCommandByTheServersOwnCount() throws Exception {
    run("DEL :keys", List.of("a"));
    admin.configResetStat();
    run("DEL :keys", List.of("a", "b"));
    assertThat(admin.info("commandstats").lines())
        .filteredOn(line -> line.startsWith("cmdstat_") && !line.contains("config"))
        .singleElement()
        .asString()
        .startsWith("cmdstat_del:calls=1,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          HSETT a b c                              ~ ERR unknown command
          XGROUP MAKE a b                          ~ ERR unknown subcommand
          GET a b                                  ~ ERR wrong number of arguments for 'get'
          SET                                      ~ ERR wrong number of arguments for 'set'
          HSET a b c d                             ~ wrong number of arguments for 'hset'
          BRPOP a 30                               ~ request time-out of 30000 ms
          EVAL "return 1" 0                        ~ names no key
          EVAL "redis.call('SET', 'x', 1)" 1 a     ~ take each key from KEYS
          """)
  void checkNamesTheCause(String line, String cause) {
    assertThatThrownBy(() -> statements.check(bound(line))).hasMessageContaining(cause);
    assertThat(admin.dbSize()).isZero();
  }

  @Test
  void checkChangesNothing() throws Exception {
    statements.check(bound("SET a :unknown", (Object) null));
    statements.check(bound("HSET a :fields", (Object) null));
    assertThatThrownBy(() -> statements.check(bound("SETT a :unknown", (Object) null)))
        .hasMessageContaining("unknown command");
    statements.check(bound("BRPOP a 29"));
    assertThat(admin.dbSize()).isZero();
  }

  @Test
  void errorIsFailedOnlyIfNothingWasApplied() throws Exception {
    run("SET text x");
    assertThat(error(true, "INCR n", "GET a b").mayHaveTakenEffect()).isFalse();
    assertThat(error(true, "INCR text").mayHaveTakenEffect()).isFalse();
    assertThat(error(false, "INCR text").mayHaveTakenEffect()).isFalse();
    assertThat(run("GET n")).isEmpty();
    assertThat(error(true, "INCR text", "INCR n").mayHaveTakenEffect()).isTrue();
    assertThat(error(false, "INCR n", "INCR text").mayHaveTakenEffect()).isTrue();
    String script = "EVAL \"redis.call('INCR', KEYS[1]) return redis.error_reply('NO go')\" 1 n";
    assertThat(error(false, script).mayHaveTakenEffect()).isTrue();
    assertThat(run("GET n")).containsExactly("3");
  }

  @Test
  void existingDataIsReadAsItIsAndWrittenOnlyIfAllowed() throws Exception {
    admin.set("app:1", "mine");
    admin.aclSetUser(
        "app", "on", ">pw", "~app:*", "+@read", "+@write", "+command|info", "+@transaction");
    StoreSettings own =
        StoreSettings.of("redis").at(server.nodes().deployment().url(), "app", "pw");
    open(Scope.EXISTING_READ_ONLY, own);
    statements.check(bound("GET app:1"));
    assertThat(run("GET app:1")).containsExactly("mine");
    assertThat(error(false, "DEL app:1")).hasMessageContaining("read-only");
    open(Scope.EXISTING, own);
    assertThat(run("DEL app:1")).containsExactly(1L);
  }

  private void open(Scope scope, StoreSettings settings) throws StoreException {
    String url = server.nodes().deployment().url();
    Target target =
        new Target(settings, url, "storebench_t", layout(scope), 1, Duration.ofSeconds(30));
    Store store = new RedisAdapter().open(target);
    opened.add(store);
    statements = store.statements();
  }

  private List<Object> run(String line, Object... values) throws StoreException {
    return column(statements.run(bound(line, values)));
  }

  private StoreException error(boolean atomic, String... lines) {
    return catchThrowableOfType(
        StoreException.class, () -> statements.together(batch(lines), atomic));
  }
}
