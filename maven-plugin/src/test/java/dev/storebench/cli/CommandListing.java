package dev.storebench.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The command line as lines of text. It lies in this package to reach the commands. */
public final class CommandListing {
  private CommandListing() {}

  /** Each command, flag and operand with the number of words it takes, and each built-in suite. */
  public static List<String> lines() {
    List<String> lines = new ArrayList<>();
    add(new Main(Shell.ofThisProcess()).commands().getCommandSpec(), lines);
    BuiltInSuites.NAMES.forEach(name -> lines.add("built-in suite " + name));
    return lines;
  }

  /** A hidden command is storebench's own, but a hidden flag is one that YCSB has. */
  private static void add(CommandSpec command, List<String> lines) {
    if (command.usageMessage().hidden()) {
      return;
    }
    String start = "command " + command.qualifiedName();
    lines.add(start);
    for (OptionSpec option : command.options()) {
      for (String name : option.names()) {
        String repeats = option.isMultiValue() ? ", repeats" : "";
        lines.add(start + " " + name + " takes " + option.arity() + repeats);
      }
    }
    for (PositionalParamSpec operand : command.positionalParameters()) {
      if (!operand.hidden()) {
        lines.add(start + " " + operand.paramLabel() + " takes " + operand.arity());
      }
    }
    command.subcommands().values().forEach(each -> add(each.getCommandSpec(), lines));
  }
}
