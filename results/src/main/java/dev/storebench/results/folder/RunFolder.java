package dev.storebench.results.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialHeader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** The folder that holds one run's raw record and reports. docs/run-folder.md gives its format. */
public final class RunFolder {
  /** The format that is written, and the newest that is read. */
  public static final int FORMAT = 1;

  private static final String HEADER = "run.json";
  private static final String END = "end.json";
  private static final String SUITE = "suite.yaml";
  private static final String TRIALS = "trials";
  private static final String BASELINE = "baseline.json";
  private static final String PART = "generator.json";
  private static final List<String> OTHER_NAMES =
      List.of(
          END,
          SUITE,
          TRIALS,
          BASELINE,
          PART,
          Resumed.FILE,
          Resumed.SET_ASIDE,
          "junit.xml",
          "result.json",
          "report.html",
          "summary.csv",
          "summary.md",
          "timeline.csv");

  private record Format(int format) {}

  private record Start(int format, RunHeader run) {}

  private record End(Status status, int trials) {}

  private final Path path;
  private final RunHeader header;
  private final List<TrialFolder> trials;
  private Status status;

  private RunFolder(Path path, RunHeader header, List<TrialFolder> trials, Status status) {
    this.path = path;
    this.header = header;
    this.trials = new ArrayList<>(trials);
    this.status = status;
  }

  /**
   * Throws {@link InputException} unless a run could go here and replace nothing. Writes nothing.
   */
  public static void checkFree(Path path) {
    if (Files.exists(path.resolve(HEADER), NOFOLLOW_LINKS)) {
      throw refusal(path, "this folder already holds a run");
    }
    for (String name : OTHER_NAMES) {
      if (Files.exists(path.resolve(name), NOFOLLOW_LINKS)) {
        throw refusal(path, "a run would overwrite " + name + " in this folder");
      }
    }
    Path nearest = path.toAbsolutePath();
    while (!Files.exists(nearest, NOFOLLOW_LINKS) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    if (!Files.isDirectory(nearest)) {
      throw refusal(path, nearest + " is not a folder");
    }
    if (!Files.isWritable(nearest)) {
      throw refusal(path, "there is no permission to write in " + nearest);
    }
  }

  /** Whether the folder holds a run that has recorded its end. */
  public static boolean hasEnded(Path path) {
    return Files.exists(path.resolve(END));
  }

  /** Starts a run in a new folder, or in one that {@link #checkFree} accepts. */
  public static RunFolder create(Path path, RunHeader header) {
    checkFree(path);
    try {
      Files.createDirectories(path);
      // Of two runs that race for one folder, only one can make this.
      Files.createDirectory(path.resolve(TRIALS));
      Files.writeString(path.resolve(SUITE), yaml(header.suite()), StandardOpenOption.CREATE_NEW);
      Json.replace(path.resolve(HEADER), new Start(FORMAT, header));
    } catch (IOException | UncheckedIOException e) {
      throw refusal(path, "this folder cannot be written (" + e.getMessage() + ")");
    }
    return new RunFolder(path, header, List.of(), Status.INTERRUPTED);
  }

  /** Opens a run for reading. Throws {@link InputException} if it is missing, damaged or newer. */
  public static RunFolder open(Path path) {
    Place place = Place.of(path);
    if (!Files.isDirectory(path)) {
      throw new InputException(
          place,
          Files.exists(path) ? "this is a file. Name a run's folder." : "there is no such folder.");
    }
    Path file = path.resolve(HEADER);
    if (!Files.exists(file)) {
      throw new InputException(
          place,
          "this is not a run folder: it has no " + HEADER + ". Name a folder that run made.");
    }
    int format = Json.read(file, Format.class).format();
    if (format > FORMAT) {
      throw new InputException(
          place,
          "this run has format "
              + format
              + ", and this storebench reads up to "
              + FORMAT
              + ". Use a newer storebench.");
    }
    RunHeader header = Json.read(file, Start.class).run();
    Path endFile = path.resolve(END);
    End end =
        Files.exists(endFile) ? Json.read(endFile, End.class) : new End(Status.INTERRUPTED, 0);
    List<TrialFolder> trials = openTrials(path.resolve(TRIALS));
    if (trials.size() < end.trials()) {
      throw Damage.in(path, 0, "it holds " + trials.size() + " of its " + end.trials() + " trials");
    }
    return new RunFolder(path, header, trials, end.status());
  }

  public Path path() {
    return path;
  }

  public RunHeader header() {
    return header;
  }

  /** How the run ended. Until {@link #end} is called, that is interrupted. */
  public synchronized Status status() {
    return status;
  }

  /** The trials that began, in order. */
  public synchronized List<TrialFolder> trials() {
    return List.copyOf(trials);
  }

  /** The resolved suite, which can be run again. */
  public Path suiteFile() {
    return path.resolve(SUITE);
  }

  /** The top-level keys in which a resolved suite differs from this run's. */
  public List<String> changedKeys(Map<String, Object> suite) {
    JsonNode then = Json.MAPPER.valueToTree(header.suite());
    JsonNode now = Json.MAPPER.valueToTree(suite);
    return Stream.concat(header.suite().keySet().stream(), suite.keySet().stream())
        .distinct()
        .filter(key -> !then.path(key).toString().equals(now.path(key).toString()))
        .toList();
  }

  /** Keeps the figures that this run is to be held against. */
  public void keep(Baseline baseline) {
    Json.replace(path.resolve(BASELINE), baseline);
  }

  /** Empty unless the suite has one. */
  public Optional<Baseline> baseline() {
    return header.suite().containsKey("baseline")
        ? Optional.of(Json.read(path.resolve(BASELINE), Baseline.class))
        : Optional.empty();
  }

  public void mark(Part part) {
    Json.replace(path.resolve(PART), part);
  }

  /** Empty unless the run is one generator's. */
  public Optional<Part> part() {
    Path file = path.resolve(PART);
    return Files.exists(file) ? Optional.of(Json.read(file, Part.class)) : Optional.empty();
  }

  public List<Resumption> resumptions() {
    return Resumed.read(path);
  }

  /**
   * Opens the run for more trials.
   *
   * @param unfinished those to be repeated, each with the cause. They are moved aside, not removed
   */
  public synchronized void resume(
      Map<TrialFolder, String> unfinished, Instant now, String version, Environment environment) {
    try {
      Files.deleteIfExists(path.resolve(END));
      status = Status.INTERRUPTED;
      Files.createDirectories(path.resolve(TRIALS));
      Resumed.add(path, unfinished, now, version, environment);
      trials.removeAll(unfinished.keySet());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write to " + path + ": " + e.getMessage(), e);
    }
  }

  /** Makes the next trial's folder, named by its place in the run, its store and its model. */
  public synchronized TrialFolder newTrial(TrialHeader trial) {
    int number = trials.isEmpty() ? 0 : TrialNames.number(trials.get(trials.size() - 1).path());
    Path free;
    do {
      // A run that was killed may have left a folder that says nothing.
      free = path.resolve(TRIALS).resolve(TrialNames.of(++number, trial.pair()));
    } while (Files.exists(free, NOFOLLOW_LINKS));
    try {
      TrialFolder folder = TrialFolder.create(free, trial);
      trials.add(folder);
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write to " + path + ": " + e.getMessage(), e);
    }
  }

  /** Records how the run ended. */
  public synchronized void end(Status how) {
    Json.replace(path.resolve(END), new End(how, trials.size()));
    status = how;
  }

  private static List<TrialFolder> openTrials(Path parent) {
    if (Files.notExists(parent)) {
      // Archives and version control drop a folder that is empty.
      return List.of();
    }
    try (Stream<Path> children = Files.list(parent)) {
      return children
          .filter(TrialNames::matches)
          .filter(TrialFolder::began)
          .sorted(Comparator.comparingInt(TrialNames::number))
          .map(TrialFolder::open)
          .toList();
    } catch (IOException e) {
      throw Damage.in(parent, 0, e);
    }
  }

  /** A resolved suite, as its file holds it. */
  public static String yaml(Map<String, Object> suite) throws IOException {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    options.setSplitLines(false);
    // By way of JSON, so that shared parts get no anchors and no Java type gets a tag.
    return new Yaml(options).dump(Json.parse(Json.MAPPER.writeValueAsString(suite), Object.class));
  }

  private static InputException refusal(Path path, String problem) {
    return new InputException(Place.of(path), problem + ". Name another folder with --out.");
  }
}
