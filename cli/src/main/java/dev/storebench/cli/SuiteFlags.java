package dev.storebench.cli;

import dev.storebench.config.Place;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import dev.storebench.engine.plan.SuiteKey;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Suite keys as a command's flags. */
final class SuiteFlags {
  private static final Place COMMAND_LINE = Place.of("the command line");

  private SuiteFlags() {}

  /** Gives the command a flag for each key. */
  static CommandSpec add(CommandSpec command, List<SuiteKey> keys) {
    for (SuiteKey key : keys) {
      OptionSpec.Builder option =
          OptionSpec.builder(names(key))
              .paramLabel(key.placeholder())
              .description(key.summary().replace("%", "%%") + (key.takesList() ? " Repeats." : ""));
      if (key.takesList()) {
        option.type(List.class).auxiliaryTypes(String.class);
      } else if (key == SuiteKey.KEEP) {
        // As a boolean it takes the next word only if that is true or false, and never the suite.
        option.type(boolean.class).arity("0..1").fallbackValue("true");
      } else {
        option.type(String.class);
      }
      command.addOption(option.build());
    }
    return command;
  }

  /** The flags that were given, as if they were a suite. */
  static Section read(CommandSpec command, YamlReader yaml) {
    List<Value> entries = new ArrayList<>();
    for (SuiteKey key : SuiteKey.values()) {
      String flag = names(key)[0];
      List<String> texts =
          command.commandLine().getParseResult().hasMatchedOption(flag)
              ? command.findOption(flag).originalStringValues()
              : List.of();
      List<Value> values = texts.stream().map(text -> value(key, flag, text, yaml)).toList();
      if (values.size() == 1) {
        entries.add(values.get(0));
      } else if (!values.isEmpty()) {
        List<Value> items = values.stream().flatMap(value -> value.items().stream()).toList();
        entries.add(Value.list(key.key(), Place.of(flag), items));
      }
    }
    return Value.block("suite", COMMAND_LINE, entries).section(SuiteKey.keys());
  }

  private static Value value(SuiteKey key, String flag, String text, YamlReader yaml) {
    Value value = yaml.flag(key.key(), flag, text);
    if (key.needsBlock() && value.isText()) {
      throw value.invalid(
          "write a block in braces and quotes. " + key.summary().replaceFirst("\\.$", ""));
    }
    return value;
  }

  private static String[] names(SuiteKey key) {
    return switch (key) {
      case STORES -> new String[] {"--store", "--stores"};
      case FAULTS -> new String[] {"--fault", "--faults"};
      default -> new String[] {"--" + key.key()};
    };
  }
}
