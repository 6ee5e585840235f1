package dev.storebench.adapters.mongodb;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells someone who wrote a call of MongoDB's shell which command to write instead. */
final class Shell {
  private static final Pattern CALL =
      Pattern.compile("db\\.(?:getCollection\\([\"'](.+?)[\"']\\)|([\\w.]+?))\\s*\\.(\\w+)\\s*\\(");

  private Shell() {}

  /** Empty unless the text starts as the shell's calls do. */
  static Optional<String> advice(String text) {
    if (!text.startsWith("db.") && !text.startsWith("db[")) {
      return Optional.empty();
    }
    Map<String, String> commands = Resources.properties("shell.properties");
    Matcher call = CALL.matcher(text);
    String method = text.startsWith("db.createCollection") ? "createCollection" : "find";
    String collection = "NAME";
    if (call.lookingAt()) {
      method = call.group(3);
      collection = requireNonNullElse(call.group(1), call.group(2));
    }
    String command = commands.getOrDefault(method, commands.get("find"));
    return Optional.of(
        "this is the shell's syntax; write a database command, such as "
            + String.valueOf(command).replace("NAME", collection));
  }
}
