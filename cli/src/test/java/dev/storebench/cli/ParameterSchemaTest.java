package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.config.YamlReader;
import dev.storebench.workloads.parameters.Parameters;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** As {@link SchemaTest}, for the keys under names that users choose. */
class ParameterSchemaTest {
  private static final String NONSENSE = "qqqqqqqqqqqqqqqqqqqq: 1";

  private static List<String> offered(String keys) {
    String yaml = "{parameters: {x: {" + keys + "}}}";
    Throwable refusal =
        catchThrowable(
            () ->
                Parameters.read(
                    new YamlReader(Map.of()).flag("workload", "test", yaml).section("parameters")));
    return List.of(refusal.getMessage().replaceAll(".*Write one of: |\\.$", "").split(", "));
  }

  @Test
  void theSchemaHasEveryKindAndKeyOfAParameterAndNoOthers() throws IOException {
    JsonNode schema =
        new ObjectMapper().readTree(BuiltInSuites.schema()).at("/definitions/parameter");
    List<String> kinds = offered(NONSENSE);
    Set<String> keys = new HashSet<>();
    kinds.forEach(kind -> keys.addAll(offered(kind + ": 1, " + NONSENSE)));
    assertThat(schema.get("oneOf").valueStream().map(form -> form.at("/required/0").asText()))
        .hasSameElementsAs(kinds);
    assertThat(schema.get("properties").propertyStream().map(Map.Entry::getKey))
        .hasSameElementsAs(keys);
  }
}
