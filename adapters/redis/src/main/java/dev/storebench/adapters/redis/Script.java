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

  /** Sends calls. A restarted server has forgotten the script, and is given it again first. */
  List<Object> run(Client client, List<CommandArguments> calls) throws StoreException {
    long start = System.nanoTime();
    try {
      return client.send(calls, start);
    } catch (StoreException e) {
      if (!e.errorClass().equals("no-script")) {
        throw e;
      }
    }
    try {
      client.send(List.of(load()), start);
    } catch (StoreException e) {
      throw StoreException.failed(e.errorClass(), e.getMessage(), e);
    }
    return client.send(calls, start);
  }
}
