package dev.storebench.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.sqlite.SqliteAdapter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** SQLite, with one call that goes wrong as the environment says. */
public final class TroubledAdapter implements Adapter {
  /** What goes wrong. */
  enum Deed {
    /** It makes the file {@link #WAITING}, and goes on once that is removed. */
    WAIT,
    THROW,
    LACK_A_CLASS,
    HOARD
  }

  static final String WAITING = "waiting";

  private static final String CALL = "TROUBLED_CALL";
  private static final String DEED = "TROUBLED_DEED";
  private static final String HOME = "TROUBLED_HOME";

  private final Adapter sqlite = new SqliteAdapter();
  private final CompletableFuture<Void> waited = new CompletableFuture<>();

  /** The variables that make it do the deed in a call. */
  static Map<String, String> environment(Path home, String call, Deed deed) {
    return Map.of(CALL, call, DEED, deed.name(), HOME, home.toString());
  }

  /** Writes a jar that offers it, and returns the flag that adds the jar. */
  static String flag(Path home) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            TroubledAdapter.class.getProtectionDomain().getCodeSource().getLocation().toString());
    Path jar = home.resolve("troubled.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      out.putNextEntry(new JarEntry("META-INF/services/" + Adapter.class.getName()));
      out.write(TroubledAdapter.class.getName().getBytes(UTF_8));
    }
    return "--jar=" + jar;
  }

  @Override
  public String type() {
    return "troubled";
  }

  @Override
  public String description() {
    return "SQLite, with one call that goes wrong";
  }

  @Override
  public Kind kind() {
    return Kind.EMBEDDED;
  }

  /** With this URL it counts as a user's own server, whose data storebench removes. */
  @Override
  public boolean accepts(String url) {
    return url.equals("troubled://own");
  }

  @Override
  public Optional<String> whyNot(Drill drill, StoreSettings settings) {
    return sqlite.whyNot(drill, settings);
  }

  @Override
  public void restore(Path backup, Path data) throws StoreException {
    before("restore");
    sqlite.restore(backup, data);
  }

  @Override
  public Store open(Target target) throws StoreException {
    before("open");
    String folder =
        accepts(target.location()) ? System.getProperty("java.io.tmpdir") : target.location();
    Store store =
        sqlite.open(
            new Target(
                StoreSettings.of("sqlite"),
                folder,
                target.namespace(),
                target.layout(),
                target.connections(),
                target.timeout()));
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          before(method.getName());
          try {
            return method.invoke(store, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (Store)
        Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Store.class}, handler);
  }

  private void before(String call) {
    if (!call.equals(System.getenv(CALL))) {
      return;
    }
    switch (Deed.valueOf(System.getenv(DEED))) {
      case WAIT -> awaitRelease();
      case THROW -> throw new IllegalStateException("the adapter is broken");
      case LACK_A_CLASS -> throw new NoClassDefFoundError("org/example/Driver");
      case HOARD -> Stream.generate(() -> new byte[1 << 24]).limit(1_000).toList();
    }
  }

  private synchronized void awaitRelease() {
    if (waited.complete(null)) {
      Path file = Path.of(System.getenv(HOME), WAITING);
      try {
        Files.createFile(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      while (Files.exists(file)) {
        LockSupport.parkNanos(10_000_000);
      }
    }
  }
}
