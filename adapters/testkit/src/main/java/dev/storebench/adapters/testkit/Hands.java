package dev.storebench.adapters.testkit;

import dev.storebench.adapters.api.DrillException;
import dev.storebench.adapters.api.Operator;
import dev.storebench.adapters.api.Recipe.Node;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionException;

/** A test's operator for one drill. */
final class Hands implements Operator {
  private interface Work {
    void run() throws IOException, InterruptedException;
  }

  private final Nodes nodes;
  private volatile boolean served;

  Hands(Nodes nodes) {
    this.nodes = nodes;
  }

  boolean served() {
    return served;
  }

  @Override
  public void launch(Node node) throws DrillException {
    perform(() -> nodes.launch(node));
  }

  @Override
  public void stop(Node node) throws DrillException {
    perform(() -> nodes.stop(node));
  }

  @Override
  public String run(Node node, String what, List<String> command) throws DrillException {
    StringBuilder printed = new StringBuilder();
    perform(() -> printed.append(nodes.run(node, what, command)));
    return printed.toString();
  }

  @Override
  public void await(Node node, String what, Condition condition) throws DrillException {
    perform(
        () ->
            nodes.await(
                what,
                () -> {
                  try {
                    return condition.holds();
                  } catch (DrillException e) {
                    throw new CompletionException(e);
                  }
                }));
  }

  @Override
  public void serving() {
    served = true;
  }

  private static void perform(Work work) throws DrillException {
    try {
      work.run();
    } catch (IOException | InterruptedException | CompletionException e) {
      throw new DrillException(String.valueOf(e.getMessage()), e);
    }
  }
}
