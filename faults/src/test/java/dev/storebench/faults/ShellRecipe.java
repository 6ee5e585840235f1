package dev.storebench.faults;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** One node that is a shell script. It serves once it has made the file {@code up}. */
public record ShellRecipe(String script) implements Recipe {
  /** The end of a script that serves until it is signalled. */
  public static final String SERVE = "echo $$ > pid; : > up; exec sleep 100";

  @Override
  public List<Software> software() {
    return List.of();
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    List<String> command = List.of("sh", "-c", script);
    Node only = new Node("shell-1", command, Map.of(), site.folder("shell-1"), List.of());
    return new Deployment() {
      @Override
      public List<Node> nodes() {
        return List.of(only);
      }

      @Override
      public String url() {
        return only.folder().toString();
      }

      @Override
      public void launching(Node node) throws IOException {
        Files.deleteIfExists(node.folder().resolve("up"));
      }

      @Override
      public boolean serves(Node node) {
        return Files.exists(node.folder().resolve("up"));
      }
    };
  }
}
