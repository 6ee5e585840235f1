package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a machine whose PATH holds only what the test puts there. */
class DoctorCommandTest {
  private static final String REDIS = "echo Redis server v=7.4.1";

  @TempDir Path folder;

  @Test
  void missingServerComesWithItsCommandAndLibrariesAreReady() {
    Session doctor = session("doctor");

    assertThat(doctor.exitCode()).isZero();
    assertThat(doctor.out())
        .containsPattern("redis +cannot start +Redis is not on .*apt-get install redis-server")
        .containsPattern("rocksdb +ready +uses RocksDB \\d")
        .containsPattern("sqlite +ready +uses SQLite \\d")
        .containsPattern("data +\\Q" + folder.resolve("data") + "\\E +[\\d,.]+ GB free");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void doctorAndCheckSayWhatIsUsedAndWhatARunWouldInstall() throws IOException {
    script("redis-server", REDIS);
    script("micromamba", "exit 1");

    assertThat(session("doctor").out())
        .containsPattern("redis +ready +uses Redis 7.4.1 from \\Q" + folder);
    assertThat(
            session("check", "--store=redis", "--store={name: b, type: redis, version: 8}").out())
        .contains("uses Redis 7.4.1 from " + folder)
        .contains("a run installs Redis 8 from conda-forge with micromamba");
    assertThat(folder.resolve("cache")).doesNotExist();
  }

  @Test
  void installGetsOnlyTheStoresThatAreNamed() throws IOException {
    Path redis = Files.move(script("redis-server", REDIS), folder.resolve("packaged"));
    script("micromamba", "mkdir -p \"$4/bin\" && cp '" + redis + "' \"$4/bin/redis-server\"");
    assertThat(session("doctor").out()).containsPattern("redis +to install +a run installs Redis");

    Session doctor = session("doctor", "--install", "Redis", "sqlite");

    assertThat(doctor.exitCode()).isZero();
    assertThat(doctor.err()).contains("Installed Redis 7.4.1");
    assertThat(doctor.out()).containsPattern("redis +ready");
    assertThat(folder.resolve("cache/storebench/servers").toFile().list())
        .containsExactly("redis-server");
  }

  @Test
  void failedInstallExitsWith3AndAnUnknownStoreWith2() throws IOException {
    script("micromamba", "echo the mirror is down; exit 1");

    Session failed = session("doctor", "--install", "redis");
    Session unknown = session("doctor", "--install", "redis", "rediss");

    assertThat(failed.exitCode()).isEqualTo(3);
    assertThat(failed.err()).contains("the mirror is down");
    assertThat(unknown.exitCode()).isEqualTo(2);
    assertThat(unknown.err()).contains("Did you mean \"redis\"?").doesNotContain("Installing");
  }

  @Test
  void dataFolderThatCannotBeMadeIsPointedOut() throws IOException {
    Files.createFile(folder.resolve("data"));

    assertThat(session("doctor").out()).contains("cannot be written to. Set STOREBENCH_DATA");
  }

  @Test
  void ramDiskIsPointedOut() throws IOException {
    Path shared = Path.of("/dev/shm");
    assumeTrue(
        Files.isDirectory(shared) && Files.getFileStore(shared).type().equals("tmpfs"),
        "this system has no RAM disk at /dev/shm");

    assertThat(Session.in(Map.of("STOREBENCH_DATA", "/dev/shm/not/made/yet"), "doctor").out())
        .contains("This is a RAM disk");
  }

  private Session session(Object... arguments) {
    return Session.in(
        Map.of(
            "PATH", folder.toString(),
            "XDG_CACHE_HOME", folder.resolve("cache").toString(),
            "STOREBENCH_DATA", folder.resolve("data").toString()),
        arguments);
  }

  private Path script(String name, String body) throws IOException {
    Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }
}
