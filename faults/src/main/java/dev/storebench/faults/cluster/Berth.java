package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.faults.host.Running;
import dev.storebench.faults.network.Seat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Where one node runs, over all its launches. */
public interface Berth {
  Seat seat();

  /** Runs the node's command in its folder, and appends all that it prints to the log. */
  Running launch(Recipe.Node node, Map<String, String> environment, Path log) throws IOException;

  /** Removes a file or folder of a node that is dead. */
  void remove(Path data) throws IOException;
}
