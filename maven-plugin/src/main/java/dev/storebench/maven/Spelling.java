package dev.storebench.maven;

import dev.storebench.config.Names;
import dev.storebench.config.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.PluginContainer;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.Parameter;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Refuses what Maven would pass over in silence, so that something else would be measured. */
record Spelling(MavenSession session, MojoExecution execution) {
  static final String PREFIX = "storebench.";

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** These reach the CLI as they are written, and it fills in the environment's variables. */
  private static final List<String> UNEVALUATED = List.of("stores", "faults");

  /** The {@code storebench.*} properties as written, by the rest of their names. */
  Map<String, String> properties() {
    Map<String, String> written = new TreeMap<>();
    for (Properties source :
        List.of(session.getCurrentProject().getProperties(), session.getUserProperties())) {
      source.stringPropertyNames().stream()
          .filter(name -> name.startsWith(PREFIX) && !name.endsWith("version"))
          .forEach(name -> written.put(name.substring(PREFIX.length()), source.getProperty(name)));
    }
    return written;
  }

  void check() throws MojoExecutionException {
    checkProperties();
    checkConfiguration();
  }

  private void checkProperties() throws MojoExecutionException {
    List<String> known =
        parameters()
            .map(parameter -> Objects.toString(parameter.getExpression(), ""))
            .filter(expression -> expression.startsWith("${" + PREFIX))
            .map(expression -> expression.substring(2 + PREFIX.length(), expression.length() - 1))
            .distinct()
            .toList();
    for (Map.Entry<String, String> property : properties().entrySet()) {
      String name = property.getKey();
      if (!known.contains(name)) {
        throw new MojoExecutionException(
            Secrets.maskUrls(PREFIX + name + ": " + Names.unknown("property", name, known)));
      }
      Matcher variable = VARIABLE.matcher(property.getValue());
      while (!UNEVALUATED.contains(name) && variable.find()) {
        if (!isKnownToMaven(variable.group())) {
          throw new MojoExecutionException(
              "%s%s: Maven knows no ${%s}. For a variable of the environment, write ${env.%3$s}."
                  .formatted(PREFIX, name, variable.group(1)));
        }
      }
    }
  }

  private boolean isKnownToMaven(String expression) {
    try {
      return new PluginParameterExpressionEvaluator(session, execution).evaluate(expression)
          != null;
    } catch (ExpressionEvaluationException e) {
      return false;
    }
  }

  /** The execution's own configuration has already lost what its goal does not know. */
  private void checkConfiguration() throws MojoExecutionException {
    List<String> known = parameters().map(Parameter::getName).distinct().toList();
    Build build = session.getCurrentProject().getBuild();
    List<ConfigurationContainer> places = new ArrayList<>();
    Stream.concat(Stream.of(build), Stream.ofNullable(build.getPluginManagement()))
        .map(PluginContainer::getPlugins)
        .flatMap(List::stream)
        .filter(plugin -> plugin.getKey().equals(execution.getPlugin().getKey()))
        .forEach(
            plugin -> {
              places.add(plugin);
              places.addAll(plugin.getExecutions());
            });
    for (ConfigurationContainer place : places) {
      if (place.getConfiguration() instanceof Xpp3Dom configuration) {
        for (Xpp3Dom element : configuration.getChildren()) {
          if (!known.contains(element.getName())) {
            throw new MojoExecutionException(
                "<configuration>: " + Names.unknown("parameter", element.getName(), known));
          }
        }
      }
    }
  }

  private Stream<Parameter> parameters() {
    return execution.getMojoDescriptor().getPluginDescriptor().getMojos().stream()
        .flatMap(goal -> goal.getParameters().stream());
  }
}
