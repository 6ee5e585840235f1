package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Topology;
import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.YamlReader;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.DefaultHost;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.Planner;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.WorkloadReader;
import dev.storebench.workloads.statements.StatementWorkload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/**
 * Holds the JSON Schema to the parser. The parser answers a name that is like none of its own with
 * all that it takes in that place, so the test keeps no list of keys or words.
 */
class SchemaTest {
  private static final String NONSENSE = "qqqqqqqqqqqqqqqqqqqq";
  private static final Pattern OFFER = Pattern.compile("Write one of: ([^.]*)\\.");
  private static final ObjectMapper YAML = new YAMLMapper();
  private static final Adapters ADAPTERS = Adapters.installed();
  private static final JsonNode SCHEMA = tree(BuiltInSuites.schema());
  private static final SchemaRegistry VALIDATOR =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
  private static final Schema SUITE = VALIDATOR.getSchema(SCHEMA);

  /** They stand in the same place as a portable workload, and so have tests of their own. */
  private static final List<String> OTHER_WORKLOADS =
      List.of("#/definitions/trace", "#/definitions/application");

  /** What must stand beside a key for the parser to get as far as reading it. */
  private static final JsonNode BESIDE =
      tree(
          """
          /: {rate: 100, stores: noop}
          /stores: {type: redis}
          /stores/faults: {at: 10s, do: kill}
          /faults: {at: 10s, do: kill}
          /workload: {mix: {read: 1, scan: 1, append: 1}}
          """);

  @Test
  void theSchemaHasTheKeysAndWordsOfTheParserAndNoOthers() {
    Map<String, List<String>> parser = new TreeMap<>();
    askParser("", parser);
    // The parser offers only the operations of one suite.
    Stream<String> operations = Stream.of(Operation.values()).map(Operation::label);
    parser.put(
        "keys of /require",
        Stream.concat(parser.get("keys of /require").stream(), operations).sorted().toList());
    Stream.of(Operation.values()).forEach(each -> askParser("/require/" + each.label(), parser));
    // It takes "extends" away before it reads the other keys.
    parser.put("keys of /workload", withExtends(parser.get("keys of /workload")));
    note(
        parser,
        "words of /workload/extends",
        offered(suiteWith("/workload/extends", tree(NONSENSE))));
    // An unknown host is taken for a server's name, and gets other advice.
    parser.put(
        "words of /stores/host",
        Stream.of(DefaultHost.Kind.values()).map(Names::of).sorted().toList());
    // It offers only the topologies of one store.
    parser.put(
        "words of /stores/topology",
        ADAPTERS.all().stream()
            .flatMap(adapter -> adapter.recipe().stream())
            .flatMap(recipe -> recipe.topologies().stream())
            .map(Topology::name)
            .sorted()
            .toList());

    Map<String, List<String>> schema = new TreeMap<>();
    askSchema("", SCHEMA, schema);

    assertThat(schema.keySet()).hasSameElementsAs(parser.keySet());
    assertThat(schema)
        .allSatisfy((what, names) -> assertThat(names).as(what).isEqualTo(parser.get(what)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          trace                | {trace: a.csv, @: 1}
          application          | {models: {}, @: 1}
          clock                | {extends: job-queue, clock: {@: 1}}
          expectation          | {extends: job-queue, expect: {jobs: {@: 1}}}
          step/anyOf/1         | {mix: {a: 1}, models: {m: {sql: {a: {run: SELECT 1, @: 1}}}}}
          """)
  void tracesAndStatementsHaveTheKeysOfTheParser(String definition, String workload) {
    List<String> parser = offeredIn(workload);

    assertThat(parser).isNotEmpty();
    assertThat(SCHEMA.at("/definitions/" + definition + "/properties").fieldNames())
        .toIterable()
        .hasSameElementsAs(definition.equals("trace") ? withExtends(parser) : parser);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          application/properties/data                         | {extends: job-queue, data: @}
          application/properties/answers/additionalProperties | {extends: job-queue, answers: {a: @}}
          model/propertyNames                                 | {extends: job-queue, models: {m: {@: {}}}}
          """)
  void statementsHaveTheWordsOfTheParser(String definition, String workload) {
    assertThat(SCHEMA.at("/definitions/" + definition + "/anyOf/0/enum"))
        .isNotEmpty()
        .map(JsonNode::asText)
        .hasSameElementsAs(offeredIn(workload));
  }

  @Test
  void itIsASchemaAndDescribesEveryKey() {
    SchemaLocation draft = SchemaLocation.of(SCHEMA.get("$schema").asText());

    assertThat(VALIDATOR.getSchema(draft).validate(SCHEMA)).isEmpty();
    assertThat(blocksIn(SCHEMA))
        .allSatisfy(
            block -> {
              // Under "require" and in a model, any other key names one of the user's operations.
              assertThat(block.path("additionalProperties").toString())
                  .isIn(
                      "false",
                      "{\"$ref\":\"#/definitions/operation-requirement\"}",
                      "{\"$ref\":\"#/definitions/script\"}");
              assertThat(block.get("properties"))
                  .allSatisfy(key -> assertThat(key.path("description").asText()).endsWith("."));
            });
  }

  @Test
  void whatIsShippedIsValid() throws IOException {
    assertThat(SUITE.validate(tree(BuiltInSuites.starter()))).isEmpty();
    assertThat(BuiltInSuites.NAMES)
        .allSatisfy(name -> assertThat(SUITE.validate(tree(BuiltInSuites.text(name)))).isEmpty());
    ObjectNode suite = YAML.createObjectNode();
    suite.set("workload", YAML.readTree(WorkloadReader.class.getResourceAsStream("built-in.yaml")));
    assertThat(SUITE.validate(suite)).isEmpty();
  }

  @Test
  void everyScenarioIsValidAsWrittenAndAsSaved() {
    List<Workload> scenarios =
        WorkloadReader.builtIn().stream().filter(StatementWorkload.class::isInstance).toList();

    assertThat(scenarios).hasSize(8);
    for (Workload scenario : scenarios) {
      String file = "scenarios/" + scenario.name() + ".yaml";
      ObjectNode suite = YAML.createObjectNode();
      // Jackson does not fill in YAML's aliases and merge keys, as editors do.
      Object written = new Yaml().load(WorkloadReader.class.getResourceAsStream(file));
      suite.set("workload", YAML.valueToTree(written));
      assertThat(SUITE.validate(suite)).as(file).isEmpty();
      suite.set("workload", YAML.valueToTree(scenario.toTree()));
      assertThat(SUITE.validate(suite)).as(file + ", as saved").isEmpty();
    }
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/schema-samples.txt", delimiter = '|')
  void theSchemaAndTheParserJudgeAlike(String verdict, String keys) {
    ObjectNode suite = BESIDE.get("/").deepCopy();
    suite.setAll((ObjectNode) tree("{" + keys + "}"));

    if (verdict.equals("good")) {
      assertThat(SUITE.validate(suite)).isEmpty();
      JsonNode saved = YAML.valueToTree(plan(suite).resolvedSuite());
      assertThat(SUITE.validate(saved)).as("as the run folder saves it").isEmpty();
    } else {
      assertThat(refusal(suite)).as("the parser's error").isNotEmpty();
      assertThat(SUITE.validate(suite)).as("the schema's errors").isNotEmpty();
    }
  }

  private static void askParser(String path, Map<String, List<String>> found) {
    List<String> keys = offered(suiteWith(path + "/" + NONSENSE, tree("1")));
    note(found, "keys of " + path, keys);
    for (String key : keys) {
      String below = path + "/" + key;
      note(found, "words of " + below, offered(suiteWith(below, tree(NONSENSE))));
      askParser(below, found);
    }
  }

  private static ObjectNode suiteWith(String path, JsonNode value) {
    ObjectNode suite = BESIDE.get("/").deepCopy();
    ObjectNode block = suite;
    String[] keys = path.substring(1).split("/", -1);
    String reached = "";
    for (int i = 0; i < keys.length - 1; i++) {
      reached += "/" + keys[i];
      block = block.putObject(keys[i]);
      if (BESIDE.has(reached)) {
        block.setAll(BESIDE.get(reached).<ObjectNode>deepCopy());
      }
    }
    block.set(keys[keys.length - 1], value);
    if (path.startsWith("/stores/tls")) {
      suite.withObject("/stores").put("url", "redis://localhost");
    }
    return suite;
  }

  private static List<String> withExtends(List<String> keys) {
    return Stream.concat(keys.stream(), Stream.of("extends")).distinct().sorted().toList();
  }

  /** What the parser offers in place of the workload's {@code @}. */
  private static List<String> offeredIn(String workload) {
    ObjectNode suite = suiteWith("/workload", tree(workload.replace("@", NONSENSE)));
    return offered(suite.put("stores", "sqlite"));
  }

  private static List<String> offered(JsonNode suite) {
    return OFFER
        .matcher(refusal(suite))
        .results()
        .flatMap(offer -> Stream.of(offer.group(1).split(", ")))
        .toList();
  }

  private static String refusal(JsonNode suite) {
    try {
      plan(suite);
      return "";
    } catch (InputException e) {
      return e.getMessage();
    }
  }

  private static Plan plan(JsonNode suite) {
    YamlReader yaml = new YamlReader(Map.of("N", "5", "WORD", "async"));
    return Planner.plan(
        yaml.flag("suite", "suite", suite.toString()).section(SuiteKey.keys()),
        null,
        yaml,
        ADAPTERS,
        (recipe, settings) -> false,
        null);
  }

  private static void askSchema(String path, JsonNode schema, Map<String, List<String>> found) {
    if (schema.has("$ref") && !OTHER_WORKLOADS.contains(schema.get("$ref").asText())) {
      askSchema(path, SCHEMA.at(schema.get("$ref").asText().substring(1)), found);
    }
    if (schema.has("items")) {
      askSchema(path, schema.get("items"), found);
    }
    schema.path("anyOf").forEach(form -> askSchema(path, form, found));
    note(
        found,
        "words of " + path,
        schema.path("enum").valueStream().map(JsonNode::asText).toList());
    JsonNode keys = schema.path("properties");
    note(found, "keys of " + path, keys.propertyStream().map(Map.Entry::getKey).toList());
    keys.forEachEntry((key, value) -> askSchema(path + "/" + key, value, found));
  }

  private static void note(Map<String, List<String>> found, String what, List<String> names) {
    if (!names.isEmpty()) {
      found.put(what, names.stream().sorted().toList());
    }
  }

  private static List<JsonNode> blocksIn(JsonNode schema) {
    List<JsonNode> blocks = new ArrayList<>(schema.has("properties") ? List.of(schema) : List.of());
    schema.forEach(part -> blocks.addAll(blocksIn(part)));
    return blocks;
  }

  private static JsonNode tree(String yaml) {
    try {
      return YAML.readTree(yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
