package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A command that the server knows, with all that can be worked out before it has values. */
final class Prepared {
  private static final Set<String> NEED_NO_KEY = Set.of("echo", "ping", "time");
  private static final Set<String> WRITING_SCRIPTS = Set.of("eval", "evalsha", "fcall");
  private static final Pattern SCRIPT_CALL =
      Pattern.compile("redis\\.p?call\\(\\s*['\"](\\w+)['\"]\\s*(,\\s*(?:['\"]|argv))?");
  private static final Pattern KEY_COMES_LATER =
      Pattern.compile(
          "bitop|echo|memory|object|ping|x(group|info|read.*)|.*mpop|.*intercard|z(diff|inter|union)");

  private final CommandLine line;
  private final String name;
  private final Signature signature;
  private final Blocking blocking;
  private final byte[] prefix;
  private final Duration timeout;
  private final Answers answers;

  /** The prefix goes before each key. It is empty for the user's own data. */
  Prepared(CommandLine line, Signature signature, byte[] prefix, Duration timeout)
      throws StoreException {
    this.line = line;
    this.signature = signature;
    this.prefix = prefix;
    this.timeout = timeout;
    name = line.name();
    blocking = Blocking.of(name);
    answers = new Answers(name, prefix);
    if (prefix.length > 0 && name.matches("eval(_ro)?") && line.arguments().size() > 1) {
      requireGivenKeys(line.words().get(1));
    }
  }

  /** The command to send, or null if an empty list leaves it nothing to do. */
  @Nullable Call call(List<@Nullable Object> values) throws StoreException {
    List<byte[]> words = line.bind(values);
    if (words.size() < signature.leastWords() && values.stream().anyMatch(Prepared::isEmpty)) {
      return null;
    }
    BitSet keys = signature.keys(words);
    // The server itself names what is wrong with too few words.
    if (words.size() >= signature.leastWords()) {
      judge(words, keys);
    }
    for (int i = keys.nextSetBit(0); i >= 0; i = keys.nextSetBit(i + 1)) {
      words.set(i, Keys.join(prefix, words.get(i), words.get(i).length));
    }
    return new Call(words, keys.nextSetBit(0));
  }

  Rows rows(@Nullable Object reply) {
    return answers.rows(reply);
  }

  /** Whether it may write and then answer with an error. */
  boolean mayBreakOff() {
    return WRITING_SCRIPTS.contains(name);
  }

  private static boolean isEmpty(@Nullable Object value) {
    return (value instanceof List<?> list && list.isEmpty())
        || (value instanceof Map<?, ?> map && map.values().stream().allMatch(v -> v == null));
  }

  private void judge(List<byte[]> words, BitSet keys) throws StoreException {
    if (keys.isEmpty() && prefix.length > 0 && !NEED_NO_KEY.contains(name)) {
      throw Errors.unsent(
          "'"
              + name
              + "' names no key here, so it would reach beyond storebench's own; name its keys");
    }
    // Redis counts pairs only when it runs the command, which a check never does.
    boolean unpaired =
        switch (name) {
          case "hset", "hmset" -> words.size() % 2 == 1;
          case "mset", "msetnx" -> words.size() % 2 == 0;
          default -> false;
        };
    if (unpaired) {
      throw Errors.unsent(
          "wrong number of arguments for '" + name + "' command: each name needs one value");
    }
    OptionalDouble wait = blocking.seconds(words.size(), i -> Replies.text(words.get(i)));
    if (wait.isPresent()
        && (wait.getAsDouble() <= 0 || wait.getAsDouble() * 1000 >= timeout.toMillis())) {
      throw Errors.unsent(
          "'%s' must wait for more than 0 and less than the request time-out of %d ms; change either"
              .formatted(name, timeout.toMillis()));
    }
  }

  /** Catches the plain slips. Only the server could tell all that a script touches. */
  private static void requireGivenKeys(String script) throws StoreException {
    Matcher call = SCRIPT_CALL.matcher(script);
    while (call.find()) {
      String called = call.group(1);
      if (RedisLanguage.REFUSED.contains(called)
          || (call.group(2) != null && !KEY_COMES_LATER.matcher(called).matches())) {
        throw Errors.unsent(
            "the script's '%s' would reach beyond storebench's own keys; take each key from KEYS"
                .formatted(called));
      }
    }
  }
}
