package dev.storebench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README or a page of the manual, taken apart. */
record ManualPage(Path file, String text) {
  static final Path ROOT = Path.of("..");

  private static final Pattern BLOCK = Pattern.compile("(?ms)^( *)```(\\w*)\\n(.*?)^\\1```$");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([#>|].*)|(\\S+)");

  record Block(String language, String text) {}

  static ManualPage of(Path file) {
    return new ManualPage(file, contentOf(file.toFile(), UTF_8));
  }

  static List<ManualPage> all() throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md")),
              files.filter(file -> file.toString().endsWith(".md")).sorted())
          .map(ManualPage::of)
          .toList();
    }
  }

  /** As a shell splits the line, up to a comment, a pipe or a redirection. */
  static List<String> words(String line) {
    return WORD.matcher(line)
        .results()
        .filter(word -> word.group(3) == null)
        .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
        .toList();
  }

  List<Block> blocks() {
    return BLOCK
        .matcher(text)
        .results()
        .map(block -> new Block(block.group(2), block.group(3).indent(-block.group(1).length())))
        .toList();
  }

  Stream<String> blocks(String language) {
    return blocks().stream().filter(block -> block.language().equals(language)).map(Block::text);
  }

  /** Those of its {@code sh} blocks. */
  Stream<String> commands() {
    return blocks("sh")
        .flatMap(block -> Stream.of(block.replace("\\\n", " ").split("\n|&&")))
        .map(line -> line.replaceFirst("^\\s*([A-Z_]+=\\S+ +)*", ""))
        .filter(line -> !words(line).isEmpty());
  }

  String prose() {
    return BLOCK.matcher(text).replaceAll("");
  }

  List<String> anchors() {
    return HEADING
        .matcher(prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }
}
