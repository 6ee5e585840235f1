package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.faults.host.Folders;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.host.Running;
import dev.storebench.faults.network.Seat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A node's place on this machine. */
record ProcessBerth(Host host, Seat seat) implements Berth {
  @Override
  public Running launch(Recipe.Node node, Map<String, String> environment, Path log)
      throws IOException {
    return host.start(seat.run(node.command()), environment, node.folder(), log);
  }

  @Override
  public void remove(Path data) throws IOException {
    Folders.remove(data);
  }
}
