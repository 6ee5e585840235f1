package dev.storebench.engine.trial;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/**
 * The main class of a trial's JVM. Each trial has a fresh one, so that one store's compiled code,
 * garbage and driver threads never touch the next.
 */
public final class TrialMain {
  private TrialMain() {}

  /** Takes the path of the parent's socket. */
  public static void main(String[] args) throws IOException {
    Link link = Link.connect(Path.of(args[0]));
    Trial trial = new Trial(link.receive(TrialSpec.class), news -> send(link, news));
    Thread orders = new Thread(() -> obey(link, trial), "orders");
    orders.setDaemon(true);
    orders.start();
    trial.run();
    link.send(new News.Done());
    // Not exit: a worker may still be inside a driver whose shutdown hook would wait for it.
    Runtime.getRuntime().halt(0);
  }

  private static void obey(Link link, Trial trial) {
    try {
      while (true) {
        trial.obey(link.receive(Order.class));
      }
    } catch (IOException parentIsGone) {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void send(Link link, News news) {
    try {
      link.send(news);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
