package dev.storebench.faults.run;

import dev.storebench.faults.cluster.NodeException;
import java.io.IOException;

/** What one kind of fault does to its nodes. */
interface Blow {
  /** Returns {@link System#nanoTime()} from just before the first effect. */
  long strike() throws NodeException, IOException, InterruptedException;

  /** Returns {@link System#nanoTime()} from just before the undo's first effect. */
  long undo() throws NodeException, IOException, InterruptedException;
}
