package dev.storebench.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A machine in a folder: its PATH is {@code path} and {@code later}, and its cache {@code cache}.
 */
final class Scene {
  static final StoreSettings ANY = StoreSettings.of("served");

  final Path root;
  final Servers servers;
  final List<String> progress = new CopyOnWriteArrayList<>();

  Scene(Path root) {
    this.root = root;
    Map<String, String> environment =
        Map.of(
            "PATH", root.resolve("path") + "::" + root.resolve("later"),
            "JAVA_HOME", root.resolve("jdk").toString(),
            "XDG_CACHE_HOME", root.resolve("cache").toString());
    servers = new Servers(new Machine(environment, root.resolve("running")), Duration.ofMillis(20));
  }

  /** Another run on the same machine. */
  public static void main(String[] arguments) throws Exception {
    Scene scene = new Scene(Path.of(arguments[0]));
    scene.get(ANY, scene.programs());
  }

  static StoreSettings version(String version) {
    return ANY.withSoftware(null, version);
  }

  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  Software programs() {
    List<String> folders = List.of(root + "/packages/served-*/bin");
    return new Software.Programs(
        "Served", List.of("served", "setup"), folders, "served-db", null, "apt-get install served");
  }

  Software jars() {
    return new Software.Jars(
        "Jarred", "org.example", "jarred-all", "5.0.9", "apache-jarred-", List.of(root + "/share"));
  }

  Installation get(StoreSettings settings, Software... software) throws Exception {
    return servers.get(List.of(software), settings, progress::add);
  }

  Path served(StoreSettings settings) throws Exception {
    return get(settings, programs()).program("served");
  }

  /** Both programs in one folder. Returns the first. */
  Path installed(String folder, String version) throws IOException {
    script(folder + "/setup", "");
    return script(folder + "/served", "echo 'served (Served) " + version + "'");
  }

  Path script(String name, String body) throws IOException {
    Path file = Files.writeString(file(name), "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  void tool(String name, String resource) throws IOException {
    try (InputStream in = Scene.class.getResourceAsStream(resource)) {
      Files.write(script("path/" + name, ""), in.readAllBytes());
    }
  }

  Path file(String name) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "");
  }

  /** The arguments of each call of a tool. */
  List<String> calls() throws IOException {
    Path calls = root.resolve("path/calls");
    return Files.exists(calls) ? Files.readAllLines(calls) : List.of();
  }
}
