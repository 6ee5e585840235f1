package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Redis commands, one a line. */
final class RedisLanguage implements Language {
  static final Set<String> READ_ONLY = commands("read-only-commands.txt");
  static final Set<String> REFUSED = commands("refused-commands.txt");

  private static final Pattern NAME = Pattern.compile("[\\w.|-]+");
  private static final Pattern SORT_OPTIONS =
      Pattern.compile("((asc|desc|alpha|limit \\S+ \\S+) ?)*");

  @Override
  public List<String> names() {
    return List.of("redis");
  }

  @Override
  public List<Statement> read(String text) {
    List<String> lines = text.replaceFirst("^\\x{FEFF}", "").lines().toList();
    List<Statement> statements = new ArrayList<>();
    for (int line = 0; line < lines.size(); line++) {
      String written = lines.get(line).replaceFirst("^\\h+", "").strip();
      if (!written.isEmpty() && !written.startsWith("#")) {
        CommandLine command = LineParser.parse(written, line);
        judge(command, line);
        boolean writes = !READ_ONLY.contains(command.name());
        statements.add(new Statement(written, line, command.parameters(), writes));
      }
    }
    return statements;
  }

  @Override
  public boolean answersWithinTransaction() {
    return false;
  }

  private static void judge(CommandLine command, int line) {
    String name = command.name();
    List<String> words = command.words();
    if (!NAME.matcher(name).matches()) {
      throw new StatementException(
          line, "a line must start with the name of a Redis command, such as GET, written out");
    }
    if (REFUSED.contains(name)) {
      throw new StatementException(
          line,
          name.replace('|', ' ').toUpperCase(Locale.ROOT)
              + " acts on the whole server or on a shared connection; "
              + instead(name));
    }
    List<String> options = words.subList(Math.min(2, words.size()), words.size());
    if (name.matches("sort(_ro)?") && !SORT_OPTIONS.matcher(String.join(" ", options)).matches()) {
      throw new StatementException(
          line,
          "SORT takes only LIMIT, ASC, DESC and ALPHA here, since BY, GET and STORE name other"
              + " keys; read those with a second command");
    }
    if (name.equals("copy") && options.size() > 2) {
      throw new StatementException(
          line, "COPY stays within the database here; write COPY source destination [REPLACE]");
    }
    if (Blocking.of(name).seconds(words.size(), words::get).orElse(1) == 0) {
      throw new StatementException(
          line, "a time-out of 0 waits for ever; write one below the request time-out");
    }
  }

  private static String instead(String refused) {
    return switch (refused) {
      case "multi", "exec", "discard", "watch", "unwatch" ->
          "make the operation a transaction, or write a script with EVAL";
      case "keys", "scan", "randomkey", "dbsize" -> "keep the names in a set, and read that";
      case "wait", "waitaof" -> "set the store's \"acknowledge\" and \"durability\"";
      case "select", "auth", "hello" -> "give the database, login and protocol in the store's url";
      case "script", "function" -> "write the script into EVAL";
      case "publish", "spublish", "subscribe", "psubscribe", "ssubscribe" ->
          "use a list or a stream";
      default -> "write commands that name their keys";
    };
  }

  private static Set<String> commands(String file) {
    try (InputStream in = requireNonNull(RedisLanguage.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .collect(toUnmodifiableSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
