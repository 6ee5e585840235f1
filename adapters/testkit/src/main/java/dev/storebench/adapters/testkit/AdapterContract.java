package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every adapter that keeps data must do. Extend it and name the adapter. A server is started
 * from the adapter's recipe, once for the class, and each test has a namespace of its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
public abstract class AdapterContract {
  private static final Durability SHARED_DURABILITY = Durability.ASYNC;

  private Path folder;
  private @Nullable Hosted hosted;

  /** The adapter under test. */
  protected abstract Adapter adapter();

  /** The settings to test under. Override it to give a server less memory, for instance. */
  protected StoreSettings settings(Durability durability) {
    return StoreSettings.of(adapter().type()).withDurability(durability);
  }

  /** What the store gives when asked for a durability. Override it if the store lacks one. */
  protected Durability nearest(Durability asked) {
    return asked;
  }

  /** Override it in an adapter that has a language, to have its statements tested. */
  protected Optional<SampleStatements> sampleStatements() {
    return Optional.empty();
  }

  @BeforeAll
  void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  @AfterAll
  void stopNodes() {
    if (hosted != null) {
      hosted.close();
    }
  }

  @Test
  void adapterIsRegisteredUnderItsType() {
    assertThat(ServiceLoader.load(Adapter.class))
        .filteredOn(found -> found.type().equals(adapter().type()))
        .singleElement()
        .isInstanceOf(adapter().getClass());
  }

  /** The shared server has the last, so that no two run at once. */
  @ParameterizedTest
  @ValueSource(strings = {"NONE", "SYNC", "ASYNC"})
  void describeReportsTheDurabilityThatWasSet(Durability durability, @TempDir Path own)
      throws Exception {
    if (durability == SHARED_DURABILITY) {
      assertDescribes(durability, shared());
      return;
    }
    try (Hosted other = new Hosted(adapter(), settings(durability), own)) {
      assertDescribes(durability, other);
    }
  }

  private void assertDescribes(Durability durability, Hosted host) throws StoreException {
    Layout layout = new Layout(List.of("field0"), Set.of(Operation.READ));
    try (Store described = host.open(host.newNamespace(), layout)) {
      described.create();
      Profile profile = described.describe();
      assertThat(profile.durability()).isEqualTo(nearest(durability));
      assertThat(profile.copies()).isEqualTo(1);
      assertThat(profile.server()).containsPattern("\\d+\\.\\d+");
      assertThat(profile.driver()).containsPattern("\\d+\\.\\d+");
      assertThat(profile.promise()).endsWith(".");
      assertThat(profile.settings()).isNotEmpty().noneMatch(setting -> setting.value() == null);
    }
  }

  @ParameterizedTest
  @EnumSource(Durability.class)
  void embeddedBackupHoldsTheWritesBeforeItAndNoneAfter(Durability durability, @TempDir Path own)
      throws Exception {
    StoreSettings settings = settings(durability);
    assumeTrue(
        adapter().kind() == Adapter.Kind.EMBEDDED
            && adapter().whyNot(Drill.BACKUP, settings).isEmpty(),
        "no embedded backup");
    Path backup = Files.createDirectory(own.resolve("backup"));
    Path restored = Files.createDirectory(own.resolve("restored"));
    Requests requests = new Requests(Writer.LAYOUT);
    try (Hosted first =
            new Hosted(adapter(), settings, Files.createDirectory(own.resolve("data")));
        Store store = first.open("storebench_b", Writer.LAYOUT)) {
      store.create();
      store.insert(requests.insert("before", "value"));
      store.backUp(backup);
      store.insert(requests.insert("after", "value"));
    }
    adapter().restore(backup, restored);
    try (Hosted second = new Hosted(adapter(), settings, restored);
        Store store = second.open("storebench_b", Writer.LAYOUT)) {
      assertThat(Writer.missing(List.of("before", "after"), store)).containsExactly("after");
    }
  }

  @Nested
  class Records extends RecordContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }
  }

  @Nested
  class Expiry extends ExpiryContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }
  }

  @Nested
  class Series extends SeriesContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }
  }

  @Nested
  class Counters extends CounterContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }
  }

  @Nested
  class OwnStatements extends StatementContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }

    @Override
    Optional<SampleStatements> samples() {
      return sampleStatements();
    }
  }

  @Nested
  class Servers extends ServerContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }
  }

  @Nested
  class Sizes extends UsageContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }
  }

  /** Last, as it leaves the server dead. */
  @Nested
  @Order(Integer.MAX_VALUE)
  class Pipelines extends PipelineContract {
    @Override
    Hosted hosted() throws Exception {
      return shared();
    }
  }

  /** Not started in takeFolder, so that a missing server skips each test by name. */
  private Hosted shared() throws Exception {
    if (hosted == null) {
      hosted = new Hosted(adapter(), settings(SHARED_DURABILITY), folder);
    }
    return hosted;
  }
}
