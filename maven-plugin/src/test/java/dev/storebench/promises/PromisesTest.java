package dev.storebench.promises;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.cli.CommandListing;
import dev.storebench.cli.Main;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.api.Test;

/**
 * Holds all that users' programs, scripts, suites and poms rely on to a listing, which may only
 * grow. This module is the one that sees all of it.
 */
class PromisesTest {
  private static final Path LISTING = Path.of("src/test/resources/promises.txt");

  private final Set<String> offered = new TreeSet<>();

  @Test
  void allThatWasPromisedIsOfferedAndAllThatIsOfferedIsListed() throws Exception {
    offered.addAll(Signatures.of("cli", "dev.storebench"));
    offered.addAll(Signatures.of("adapters/api", "dev.storebench.adapters.api"));
    // docs/adapters.md leaves this one constructor out of the promise.
    offered.removeIf(line -> line.contains(": StoreSettings("));
    offered.addAll(Signatures.of("adapters/testkit", "dev.storebench.adapters.testkit"));
    offered.addAll(CommandListing.lines());
    // SchemaTest holds the schema to the parser.
    JsonNode schema =
        new ObjectMapper().readTree(Main.class.getResourceAsStream("storebench.schema.json"));
    addKeys("", schema, schema);
    addGoals();

    Set<String> listed = new TreeSet<>(Files.readAllLines(LISTING));
    if (Boolean.getBoolean("extendPromises")) {
      listed.addAll(offered);
      Files.write(LISTING, listed);
    }
    assertThat(listed.stream().filter(line -> !offered.contains(line)))
        .as("Users rely on these. Keep them, beside whatever replaces them")
        .isEmpty();
    assertThat(offered.stream().filter(line -> !listed.contains(line)))
        .as("These are new. To keep them for good, run this test with -DextendPromises")
        .isEmpty();
  }

  /** Each key by its path, with * for a name of the user's, and each word that it takes. */
  private void addKeys(String path, JsonNode node, JsonNode schema) {
    if (node.has("$ref")) {
      addKeys(path, schema.at(node.get("$ref").asText().substring(1)), schema);
    }
    node.path("enum").forEach(word -> offered.add("suite " + path + ": " + word.asText()));
    if (!node.path("const").asText().isEmpty()) {
      offered.add("suite " + path + ": " + node.get("const").asText());
    }
    node.path("anyOf").forEach(form -> addKeys(path, form, schema));
    if (node.has("items")) {
      addKeys(path, node.get("items"), schema);
    }
    if (node.has("propertyNames")) {
      addKeys(path, node.get("propertyNames"), schema);
    }
    if (node.path("additionalProperties").isObject()) {
      addKeys(path + "/*", node.get("additionalProperties"), schema);
    }
    node.path("properties")
        .forEachEntry(
            (key, value) -> {
              offered.add("suite " + path + "/" + key);
              addKeys(path + "/" + key, value, schema);
            });
  }

  private void addGoals() throws Exception {
    try (Reader xml =
        Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
      for (MojoDescriptor goal : new PluginDescriptorBuilder().build(xml).getMojos()) {
        String start = "goal " + goal.getFullGoalName();
        offered.add(start + " in phase " + Objects.toString(goal.getPhase(), "none"));
        for (Parameter parameter : goal.getParameters()) {
          if (parameter.isEditable()) {
            String property = Objects.toString(parameter.getExpression(), "");
            offered.add((start + " <" + parameter.getName() + "> " + property).strip());
          }
        }
      }
    }
  }
}
