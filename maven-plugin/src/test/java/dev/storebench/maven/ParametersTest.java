package dev.storebench.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.engine.plan.SuiteKey;
import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the descriptor that Maven reads to the suite's keys and to the manual. */
class ParametersTest {
  private PluginDescriptor plugin;

  @BeforeEach
  void readDescriptor() throws Exception {
    try (Reader xml =
        Files.newBufferedReader(Path.of("target/classes/META-INF/maven/plugin.xml"))) {
      plugin = new PluginDescriptorBuilder().build(xml);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "check"})
  void everySuiteKeyIsAProperty(String goal) {
    assertThat(plugin.getMojo(goal).getParameters())
        .map(ParametersTest::property)
        .containsAll(SuiteKey.keys());
  }

  @Test
  void eachPropertyBecomesTheFlagOfItsName() throws Exception {
    CheckMojo goal = new CheckMojo();
    List<String> keys =
        SuiteKey.keys().stream().filter(key -> !key.matches("stores|faults")).toList();
    for (Parameter parameter : plugin.getMojo("check").getParameters()) {
      if (keys.contains(property(parameter))) {
        Field field = SuiteMojo.class.getDeclaredField(parameter.getName());
        field.set(goal, "some " + property(parameter));
      }
    }
    assertThat(goal.command("check", "").arguments(false))
        .containsAll(keys.stream().map(key -> "--" + key + "=some " + key).toList());
  }

  @Test
  void everyOtherPropertyIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../docs/maven.md"));
    assertThat(plugin.getMojos())
        .filteredOn(goal -> !goal.getGoal().equals("help"))
        .flatMap(goal -> goal.getParameters())
        .map(ParametersTest::property)
        .filteredOn(name -> !name.isEmpty() && !SuiteKey.keys().contains(name))
        .isNotEmpty()
        .allSatisfy(name -> assertThat(manual).contains("| `storebench." + name + "` |"));
  }

  private static String property(Parameter parameter) {
    return Objects.toString(parameter.getExpression(), "")
        .replaceAll("^\\$\\{storebench\\.|}$", "");
  }
}
