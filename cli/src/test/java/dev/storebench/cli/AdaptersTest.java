package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.engine.plan.Adapters;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdaptersTest {
  @Test
  void firstAdapterOfATypeReplacesTheOthers() {
    Adapter own = Adapters.installed().ofType("redis").orElseThrow();
    Adapter builtIn = Adapters.installed().ofType("redis").orElseThrow();
    assertThat(new Adapters(List.of(own, builtIn)).all()).singleElement().isSameAs(own);
  }

  @Test
  void adapterThatCannotBeLoadedIsBadInput(@TempDir Path jar) throws IOException {
    Path services = Files.createDirectories(jar.resolve("META-INF/services"));
    Files.writeString(services.resolve(Adapter.class.getName()), "com.example.Gone");
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(loader);
      Session check = Session.of("check", "quickstart");
      assertThat(check.exitCode()).isEqualTo(2);
      assertThat(check.err()).contains("an adapter cannot be loaded", "com.example.Gone");
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
