package dev.storebench.adapters.redis;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/**
 * The Lua scripts of a layout that expires. Redis logs and replicates a script's writes as one
 * transaction, so no crash parts them. Running any of them twice is harmless.
 */
enum Script {
  WRITE("write.lua"),
  INDEX("index.lua"),
  UPDATE("update.lua"),
  SWEEP("sweep.lua");

  private final String source;
  private final String digest;

  Script(String file) {
    try (InputStream in = requireNonNull(Script.class.getResourceAsStream(file))) {
      byte[] bytes = in.readAllBytes();
      source = new String(bytes, StandardCharsets.UTF_8);
      digest = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(bytes));
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Starts a call, to which the caller adds that many keys and then the arguments. */
  CommandArguments call(int keys) {
    return new CommandArguments(Command.EVALSHA).add(digest).add(keys);
  }

  CommandArguments load() {
    return new CommandArguments(Command.SCRIPT).add("LOAD").add(source);
  }

  /** Sends calls. A restarted or promoted server lacks the script, and learns it from an EVAL. */
  List<Object> run(Route route, List<CommandArguments> calls, long startNanos)
      throws StoreException {
    boolean someRan;
    try {
      return route.write(calls, startNanos);
    } catch (StoreException e) {
      if (!e.errorClass().equals("no-script")) {
        throw e;
      }
      someRan = e.mayHaveTakenEffect();
    }
    try {
      return route.write(calls.stream().map(this::withSource).toList(), startNanos);
    } catch (StoreException e) {
      throw someRan ? Errors.partly(e) : e;
    }
  }

  /** The same call for a server that lacks the script. */
  CommandArguments withSource(CommandArguments call) {
    CommandArguments eval = new CommandArguments(Command.EVAL).add(source);
    for (int i = 2; i < call.size(); i++) {
      eval.add(call.get(i));
    }
    return eval;
  }
}
