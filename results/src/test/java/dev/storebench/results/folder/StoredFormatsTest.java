package dev.storebench.results.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.report.Reports;
import dev.storebench.results.report.YcsbExporter;
import dev.storebench.results.report.YcsbLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Users keep their run folders, so every version must read these as the version that wrote them
 * did. docs/run-folder.md says what each holds. Never record one again: for a new key or event, add
 * a run.
 */
class StoredFormatsTest {
  private static final Path STORED = Path.of("src/test/resources");
  private static final Path MORE = STORED.resolve("format-1/more");

  private static final Map<String, String> DIGESTS =
      Map.ofEntries(
          Map.entry("format-1", "45174605c8357cee"),
          Map.entry("format-1/more/capacity", "7b58f6c16374504b"),
          Map.entry("format-1/more/closed", "4c653e89d39e2e36"),
          Map.entry("format-1/more/drills", "85b884b4b6552d6e"),
          Map.entry("format-1/more/generator-1", "65d0763008925d79"),
          Map.entry("format-1/more/generator-2", "2e3603d01ab84f99"),
          Map.entry("format-1/more/long", "d94bc856559322f6"),
          Map.entry("format-1/more/merged", "62d591e309d5a58c"),
          Map.entry("format-1/more/rare", "ce982bd95796f6e7"),
          Map.entry("format-1/more/resumed", "149dea63d2044f47"),
          Map.entry("format-1/more/statements", "2124f4151f3781ca"),
          Map.entry("format-1/more/ycsb", "a92384286e9145d0"));

  /** What a report words anew. It may be reworded, but must not come or go. */
  private static final Pattern SENTENCE =
      Pattern.compile(".*\\.(message|reason|cause|evidence|words|(notes|differences)\\[\\d+])");

  @TempDir Path out;

  static List<Path> runs() throws IOException {
    return files(STORED).stream()
        .filter(file -> file.endsWith("run.json"))
        .map(Path::getParent)
        .toList();
  }

  /** {@code storebench report} on a stored run would replace the figures that are expected. */
  @Test
  void noStoredRunHasChanged() throws IOException, NoSuchAlgorithmException {
    Map<String, String> digests = new TreeMap<>();
    for (Path run : runs()) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (Path file : files(run)) {
        if (!file.startsWith(run.resolve("more"))) {
          digest.update(run.relativize(file).toString().getBytes(UTF_8));
          digest.update(Files.readAllBytes(file));
        }
      }
      digests.put(
          STORED.relativize(run).toString(), HexFormat.of().formatHex(digest.digest(), 0, 8));
    }

    assertThat(digests).as("restore them with git").containsExactlyInAnyOrderEntriesOf(DIGESTS);
    assertThat(digests).containsKey("format-" + RunFolder.FORMAT);
  }

  /** Unknown keys are ignored, so a key that was renamed or dropped would raise no error. */
  @ParameterizedTest
  @MethodSource("runs")
  void everyStoredValueIsRead(Path run) throws IOException {
    for (Map.Entry<Path, List<?>> file : records(run).entrySet()) {
      List<JsonNode> stored =
          Files.notExists(file.getKey())
              ? List.of()
              : Json.MAPPER
                  .readerFor(JsonNode.class)
                  .<JsonNode>readValues(file.getKey().toFile())
                  .readAll();
      List<JsonNode> read =
          file.getValue().stream().<JsonNode>map(Json.MAPPER::valueToTree).toList();
      assertKept(
          Json.MAPPER.valueToTree(
              stored.stream().map(one -> one.has("format") ? one.get("run") : one).toList()),
          Json.MAPPER.valueToTree(read),
          file.getKey().toString(),
          false);
    }
  }

  @Test
  void theRunsHoldEveryKeyEventAndConstantThatCanBeStored() throws IOException {
    StoredParts unseen = new StoredParts();
    for (Path run : runs()) {
      records(run).values().forEach(unseen::tickOff);
    }

    // An ok request is counted, and is no error.
    assertThat(unseen.names()).containsExactly("dev.storebench.results.raw.Outcome.OK");
  }

  @ParameterizedTest
  @MethodSource("runs")
  void everyFigureComesOutAsItDid(Path run) throws IOException {
    Reports.write(Analysis.of(RunFolder.open(run)), out);

    for (String name : List.of("result.json", "summary.csv", "timeline.csv")) {
      if (Files.exists(run.resolve(name))) {
        assertKept(tree(run.resolve(name)), tree(out.resolve(name)), name, true);
      }
    }
  }

  @Test
  void generatorsMergeAsTheyDid() throws IOException {
    Merge merge =
        Merge.of(
            List.of(
                RunFolder.open(MORE.resolve("generator-1")),
                RunFolder.open(MORE.resolve("generator-2"))));
    merge.into(RunFolder.create(out, merge.first().header()));

    JsonNode now = Json.MAPPER.valueToTree(Analysis.of(RunFolder.open(out)));
    assertKept(tree(MORE.resolve("merged/result.json")), now, "result.json", true);
  }

  @Test
  void ycsbsLinesComeOutAsTheyDid() throws IOException {
    RunFolder run = RunFolder.open(MORE.resolve("ycsb"));
    RunResult result = Analysis.of(run);

    List<YcsbLines.Line> lines =
        YcsbLines.of(
            run.trials().get(0), result.trials().get(0), YcsbLines.From.BOTH, List.of(95.0, 99.0));

    assertThat(YcsbExporter.TEXT.write(lines).lines())
        .containsAll(Files.readAllLines(run.path().resolve("stdout.txt")));
  }

  /** What is read from each of a run's JSON files. */
  private static Map<Path, List<?>> records(Path path) {
    RunFolder run = RunFolder.open(path);
    Map<Path, List<?>> records = new TreeMap<>();
    records.put(path.resolve("run.json"), List.of(run.header()));
    records.put(path.resolve("baseline.json"), run.baseline().stream().toList());
    records.put(path.resolve("generator.json"), run.part().stream().toList());
    if (!run.resumptions().isEmpty()) {
      records.put(path.resolve("resumed.json"), List.of(new Resumed(run.resumptions())));
    }
    for (TrialFolder trial : run.trials()) {
      List<Object> intervals = new ArrayList<>();
      List<Object> samples = new ArrayList<>();
      List<Object> accounts = new ArrayList<>();
      trial.forEachInterval(interval -> intervals.add(IntervalLine.of(interval)));
      trial.forEachSample(samples::add);
      trial.forEachAccount(accounts::add);
      records.put(trial.path().resolve("trial.json"), List.of(trial.header()));
      records.put(trial.path().resolve("events.jsonl"), trial.events());
      records.put(trial.path().resolve("intervals.jsonl"), intervals);
      records.put(trial.path().resolve("resources.jsonl"), samples);
      records.put(trial.path().resolve("accounts.jsonl"), accounts);
    }
    return records;
  }

  /** Keys may be added. Logarithms may differ in their last bits from one JVM to another. */
  private static void assertKept(JsonNode then, JsonNode now, String path, boolean computed) {
    assertThat(now.getNodeType()).as(path).isEqualTo(then.getNodeType());
    if (then.isObject()) {
      then.properties()
          .forEach(
              e ->
                  assertKept(
                      e.getValue(), now.path(e.getKey()), path + "." + e.getKey(), computed));
    } else if (then.isArray()) {
      assertThat(now.size()).as(path).isEqualTo(then.size());
      for (int i = 0; i < then.size(); i++) {
        assertKept(then.get(i), now.get(i), path + "[" + i + "]", computed);
      }
    } else if (computed && then.isDouble()) {
      assertThat(now.asDouble()).as(path).isCloseTo(then.asDouble(), withinPercentage(1e-7));
    } else if (!now.asText().equals(then.asText())
        && !(computed && SENTENCE.matcher(path).matches())) {
      assertThat(now).as(path).isEqualTo(then);
    }
  }

  private static JsonNode tree(Path file) throws IOException {
    if (!file.toString().endsWith(".csv")) {
      return Json.MAPPER.readTree(file.toFile());
    }
    return Json.MAPPER.valueToTree(
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .readValues(file.toFile())
            .readAll());
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      // Not such as a file browser leaves behind.
      return all.filter(Files::isRegularFile)
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    }
  }
}
