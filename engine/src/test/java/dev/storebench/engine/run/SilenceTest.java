package dev.storebench.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.Place;
import dev.storebench.config.YamlReader;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.Planner;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.engine.trial.Phase;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialHeader;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs of an adapter that never returns, on a clock that races from the moment that it hangs. */
@Timeout(120)
class SilenceTest {
  private static final String CLASS_PATH = "java.class.path";

  @TempDir Path home;
  private final String classPath = System.getProperty(CLASS_PATH);
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private final AtomicLong nowNanos = new AtomicLong();
  private volatile Phase shown = Phase.STARTING;
  private Phase hangsIn = Phase.STARTING;

  /** It hangs in the call that its URL names, and first makes the file that follows the name. */
  public static final class Hanging implements Adapter {
    @Override
    public String type() {
      return "hanging";
    }

    @Override
    public String description() {
      return "Never returns from one call";
    }

    @Override
    public Kind kind() {
      return Kind.SERVER;
    }

    @Override
    public boolean accepts(String url) {
      return url.startsWith("hanging://");
    }

    @Override
    public Optional<Language> language() {
      return Adapters.installed().ofType("sqlite").orElseThrow().language();
    }

    @Override
    public Store open(Target target) throws StoreException {
      URI url = URI.create(target.location());
      Store noop = Adapters.installed().ofType("noop").orElseThrow().open(target);
      InvocationHandler handler =
          (proxy, method, arguments) -> {
            if (method.getName().equals(url.getHost())) {
              Files.writeString(Path.of(url.getPath()), "");
              new CountDownLatch(1).await();
            }
            return method.invoke(noop, arguments);
          };
      return (Store)
          Proxy.newProxyInstance(
              getClass().getClassLoader(), new Class<?>[] {Store.class}, handler);
    }
  }

  @BeforeEach
  void offerTheAdapterToTheTrialsJvm() throws IOException {
    Path services = Files.createDirectories(home.resolve("extra/META-INF/services"));
    Files.writeString(services.resolve(Adapter.class.getName()), Hanging.class.getName());
    System.setProperty(CLASS_PATH, home.resolve("extra") + File.pathSeparator + classPath);
  }

  @AfterEach
  void withdrawIt() {
    System.setProperty(CLASS_PATH, classPath);
  }

  @Test
  void hangWhileSettlingFailsTheTrialWithThePhase() {
    TrialResult trial = run("settle", Phase.SETTLING);
    assertThat(trial.status()).isEqualTo(Status.FAILED);
    assertThat(trial.cause()).contains("gave no answer for 10m while settling");
  }

  @Test
  void hangWhileRemovingTheDataKeepsTheFigures() {
    TrialResult trial = run("remove", Phase.STOPPING);
    assertThat(trial.status()).isEqualTo(Status.COMPLETE);
    assertThat(trial.whole().requests().scheduled()).isEqualTo(20);
    assertThat(trial.warnings()).anyMatch(warning -> warning.code().equals("data-left"));
  }

  @Test
  void hangInTheCheckOfStatementsIsLeftBehind() {
    String workload = "workload: {name: one, mix: {ask: 1}, models: {m: {sql: {ask: SELECT 1}}}}";
    Preflight preflight = new Preflight(plan("create", workload), new Notes(), this::nanos);
    assertThat(preflight.run()).isTrue();
    assertThat(preflight.reachedAll()).isFalse();
    assertThat(notes).anyMatch(note -> note.contains("gave no answer for 6h"));
    assertThat(notes).anyMatch(note -> note.contains("could not remove its data"));
  }

  @Test
  void limitGrowsWithTheDataAndWaitingForGeneratorsHasNone() {
    // 60 GB of values, at 1 MB a second.
    TrialPlan large = plan("none", "records: 60m").trials().get(0);
    assertThat(Silence.limit(large, Phase.STARTING)).contains(Duration.ofMinutes(10));
    assertThat(Silence.limit(large, Phase.SETTLING)).contains(Duration.ofMinutes(1_010));
    assertThat(Silence.limit(large, Phase.WAITING)).isEmpty();
  }

  private TrialResult run(String call, Phase phase) {
    hangsIn = phase;
    Plan plan = plan(call, "records: 10");
    RunFolder folder =
        RunFolder.create(
            home.resolve("run"),
            new RunHeader(
                "run",
                "1",
                Instant.EPOCH,
                1,
                Map.of(),
                plan.criteria(),
                Environment.current(),
                List.of()));
    Progress progress = new Notes();
    new Run(
            plan,
            folder,
            new Finished(folder),
            new Preflight(plan, progress),
            progress,
            this::nanos)
        .execute();
    return Analysis.trial(folder.trials().get(0), plan.criteria());
  }

  private Plan plan(String call, String more) {
    String suite =
        "{stores: ['hanging://%s%s'], rate: 100, arrivals: even, warmup: 0, duration: 200ms, %s}"
            .formatted(call, home.resolve("hung"), more);
    YamlReader yaml = new YamlReader(Map.of());
    return Planner.plan(
        yaml.read("suite", new Place("suite.yaml", 0, home), new StringReader(suite))
            .section(SuiteKey.keys()),
        null,
        yaml,
        new Adapters(
            Stream.concat(Stream.of(new Hanging()), Adapters.installed().all().stream()).toList()),
        (recipe, settings) -> false,
        null);
  }

  /** It stands still until the adapter hangs, so that no slow machine reaches a limit early. */
  private long nanos() {
    boolean hung = shown == hangsIn && Files.exists(home.resolve("hung"));
    return nowNanos.addAndGet(hung ? Duration.ofHours(1).toNanos() : 0);
  }

  private final class Notes implements Progress {
    @Override
    public void trial(int number, int of, TrialHeader header) {}

    @Override
    public void phase(Phase phase, long total) {
      shown = phase;
    }

    @Override
    public void advance(long done, String detail) {}

    @Override
    public void note(String line) {
      notes.add(line);
    }
  }
}
