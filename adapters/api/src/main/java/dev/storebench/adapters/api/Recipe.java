package dev.storebench.adapters.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How to run a store's servers. It describes processes; storebench starts and breaks them. */
public interface Recipe {
  /** What the nodes run on. A store's {@code home} and {@code version} apply to the first. */
  List<Software> software();

  /** Writes the nodes' configuration into their folders. Starts nothing. */
  Deployment prepare(StoreSettings settings, Site site) throws IOException;

  /** What the machine offers to a recipe. */
  interface Site {
    /** A new, empty folder for one node. It is removed with the nodes. */
    Path folder(String node) throws IOException;

    /** A loopback port that nothing listens on. */
    int freePort() throws IOException;

    /** Where one of the executables of the recipe's {@link Software.Programs} is. */
    Path program(String name);

    /** The class path of the recipe's {@link Software.Jars}. */
    List<Path> jars();
  }

  /**
   * One server process. The command stays in the foreground, logs to its standard streams, stops
   * cleanly on SIGTERM, and picks up its data when it is run again.
   */
  record Node(String name, List<String> command, Map<String, String> environment, Path folder) {}

  /** The nodes of one store, ready to be started. */
  interface Deployment {
    List<Node> nodes();

    /** What {@link Target#location()} will be. */
    String url();

    /** Called just before each launch of the node's command, the first and every restart. */
    default void launching(Node node) throws IOException {}

    /** Whether the node serves requests now. Answers within about a second, and never throws. */
    boolean serves(Node node);
  }
}
