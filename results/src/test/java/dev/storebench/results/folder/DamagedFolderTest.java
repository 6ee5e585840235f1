package dev.storebench.results.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.storebench.config.InputException;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.report.Reports;
import dev.storebench.results.report.TerminalSummary;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Spoils one file of a stored run at a time. {@code -Ddamage.cases=20000} searches further. Texts
 * here hold one byte a character.
 */
class DamagedFolderTest {
  private static final Path STORED = Path.of("src/test/resources/format-1");
  private static final int CASES = Integer.getInteger("damage.cases", 100);

  /** Several times what the whole run takes. It bounds the work without reading a clock. */
  private static final long MOST_ALLOCATED_BYTES = 200_000_000;

  private static final Pattern READ =
      Pattern.compile("(?!result).*\\.jsonl?|tagged\\.hlog|slices\\.bin");
  private static final Pattern NUMBER = Pattern.compile("(?<=[:\\[, ])-?\\d[\\d.]*");
  private static final Pattern VALUE =
      Pattern.compile("(?<=[:\\[, ])(\"[^\"]*\"(?! ?:)|null|true|false|-?\\d[\\d.]*)");
  private static final Pattern GROUP = Pattern.compile("\\[[^\\[\\]]*]|\\{[^{}]*}");
  private static final Pattern KEY = Pattern.compile("\"[^\"]*\"(?= ?:)");
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "-1",
          "7",
          "0.5",
          "1e-320",
          "1e999",
          "2147483647",
          "-2147483648",
          "30000000000000000",
          "-30000000000000000",
          "9223372036854775807",
          "-9223372036854775808",
          "99999999999999999999");
  private static final List<String> OTHERS =
      List.of("null", "\"\"", "\"x\"", "\"NaN\"", "true", "3", "[]", "[null]", "[[1]]", "{}");

  @TempDir Path run;
  @TempDir Path out;

  /** Those that storebench reads, of all the stored runs, by name. */
  private final Map<String, List<Path>> files = new TreeMap<>();

  @BeforeEach
  void copyTheStoredRuns() throws IOException {
    try (Stream<Path> stored = Files.walk(STORED)) {
      for (Path file : stored.filter(Files::isRegularFile).sorted().toList()) {
        Path copy = run.resolve(STORED.relativize(file));
        if (READ.matcher(name(file)).matches() && !file.toString().contains("set-aside")) {
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy);
          files.computeIfAbsent(name(file), any -> new ArrayList<>()).add(copy);
        }
      }
    }
  }

  @Test
  void aSpoiledFileIsReadOrNamed() throws IOException {
    List<String> wrong = new ArrayList<>();
    int refused = 0;
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      Path file = any(any(List.copyOf(files.values()), random), random);
      String whole = Files.readString(file, ISO_8859_1);
      Files.writeString(file, spoiled(whole, name(file).contains(".json"), random), ISO_8859_1);
      String which = "seed " + seed + ", " + run.relativize(file) + ": ";
      try {
        report(file);
      } catch (InputException e) {
        refused++;
        if (!e.getMessage().contains(name(file))
            && !e.getMessage().matches(".*(Use a newer storebench|of its \\d+ trials).*")) {
          wrong.add(which + e.getMessage());
        }
      } catch (RuntimeException | AssertionError e) {
        wrong.add(which + e + " at " + Stream.of(e.getStackTrace()).limit(4).toList());
      }
      Files.writeString(file, whole, ISO_8859_1);
    }

    assertThat(wrong).isEmpty();
    assertThat(refused).isBetween(CASES / 3, CASES - 1);
  }

  @Test
  void aMissingFileIsNamedOrReadsAsInterrupted() throws IOException {
    for (List<Path> alike : files.values()) {
      Path file = alike.get(alike.size() - 1);
      Path home = runOf(file);
      RunResult whole = Analysis.of(RunFolder.open(home));
      Path aside = Files.move(file, out.resolve("aside"));
      if (List.of("run.json", "baseline.json", "trial.json", "tagged.hlog", "slices.bin")
          .contains(name(file))) {
        assertThatThrownBy(() -> Analysis.of(RunFolder.open(home)))
            .isInstanceOf(InputException.class)
            .hasMessageContaining(name(file));
      } else if (List.of("end.json", "events.jsonl", "intervals.jsonl").contains(name(file))) {
        assertThat(whole.status()).as(name(file)).isEqualTo(Status.COMPLETE);
        assertThat(report(file).status()).as(name(file)).isEqualTo(Status.INTERRUPTED);
      } else {
        assertThat(report(file).trials()).hasSameSizeAs(whole.trials());
      }
      Files.move(aside, file);
    }
  }

  @Test
  void noByteOfTheSlicesChangesUnnoticed() throws IOException {
    TrialFolder trial = RunFolder.open(run).trials().get(0);
    Path file = trial.path().resolve(SliceBlock.FILE);
    byte[] bytes = Files.readAllBytes(file);
    for (int at = 0; at < 500; at++) {
      bytes[at] ^= 1;
      Files.write(file, bytes);
      assertThatThrownBy(() -> trial.forEachSlice(slice -> {})).hasMessageContaining("slices.bin");
      bytes[at] ^= 1;
    }
  }

  @Test
  void anEndlessLineIsRefusedBeforeItFillsTheMemory() throws IOException {
    Path file = Files.write(run.resolve("trials/001-sqlite/intervals.jsonl"), new byte[20_000_000]);

    assertThatThrownBy(() -> report(file)).hasMessageContaining("intervals.jsonl:1:");
  }

  /**
   * Analysis.of has threads of its own, so the file's trial is also analysed here, to be counted.
   */
  private RunResult report(Path file) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    RunFolder folder = RunFolder.open(runOf(file));
    folder.part();
    folder.trials().stream()
        .filter(trial -> file.startsWith(trial.path()))
        .forEach(trial -> Analysis.trial(trial, folder.header().criteria()));
    RunResult result = Analysis.of(folder);
    assertThat(TerminalSummary.of(result)).isNotBlank();
    Reports.write(result, out);
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST_ALLOCATED_BYTES);
    return result;
  }

  private static Path runOf(Path file) {
    Path folder = file.getParent();
    return name(folder.getParent()).equals("trials") ? folder.getParent().getParent() : folder;
  }

  private static String spoiled(String text, boolean json, Random random) {
    int at = random.nextInt(text.length());
    List<String> lines = new ArrayList<>(List.of(text.split("(?<=\n)")));
    int line = random.nextInt(lines.size());
    switch (random.nextInt(json ? 16 : 6)) {
      case 0 -> {
        return text.substring(0, at);
      }
      case 1, 2 -> {
        char flipped = (char) (text.charAt(at) ^ (1 << random.nextInt(Byte.SIZE)));
        return text.substring(0, at) + flipped + text.substring(at + 1);
      }
      case 3 -> Collections.swap(lines, line, random.nextInt(lines.size()));
      case 4 -> lines.remove(line);
      case 5 -> lines.add(line, any(lines, random));
      case 6 -> {
        return replaced(text, KEY, "\"other\"", random);
      }
      case 7, 8 -> {
        return replaced(text, GROUP, any(OTHERS, random), random);
      }
      case 9, 10 -> {
        return replaced(text, VALUE, any(OTHERS, random), random);
      }
      default -> {
        return replaced(text, NUMBER, any(NUMBERS, random), random);
      }
    }
    return String.join("", lines);
  }

  private static String replaced(String text, Pattern part, String other, Random random) {
    MatchResult found = any(part.matcher(text).results().toList(), random);
    return text.substring(0, found.start()) + other + text.substring(found.end());
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }
}
