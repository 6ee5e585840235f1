package dev.storebench.adapters.api;

import java.io.Serializable;
import java.util.List;

/**
 * One of the user's own statements, as its {@link Language} read it.
 *
 * @param text as the user wrote it, with its parameters in place
 * @param line where it starts in the text that was read, counted from 0
 * @param parameters those that it names, without the colon, each once, in order of appearance
 * @param writes false only if it surely changes nothing
 */
public record Statement(String text, int line, List<String> parameters, boolean writes)
    implements Serializable {
  public Statement {
    parameters = List.copyOf(parameters);
  }
}
