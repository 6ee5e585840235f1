package dev.storebench.engine.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.workloads.DataSet;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** The names under which storebench puts data on a server. */
public final class Namespaces {
  private static final String PREFIX = "storebench_";
  private static final String KEPT = PREFIX + "kept_";
  private static final Pattern OURS = Pattern.compile(PREFIX + "(kept_)?[0-9a-f]{12}");

  private Namespaces() {}

  /** For one trial. Not from the seed: two runs against one server must never share a table. */
  public static String fresh() {
    return PREFIX + digits(UUID.randomUUID());
  }

  /**
   * For data that stays.
   *
   * @param emulated what the store emulates of the workload, which changes how it lays data out
   * @param dataSet keeps it apart from data that is otherwise the same; mostly empty
   */
  public static String kept(DataSet data, List<String> emulated, String dataSet) {
    return KEPT
        + digits(UUID.nameUUIDFromBytes((data.definition() + emulated + dataSet).getBytes(UTF_8)));
  }

  /** False for a name that someone else chose, such as {@code storebench_results}. */
  public static boolean isOurs(String name) {
    return OURS.matcher(name).matches();
  }

  public static boolean isKept(String name) {
    return name.startsWith(KEPT);
  }

  /** What the user is told of data that could not be removed. */
  public static String leftBehind(String name) {
    return "storebench could not remove its data, named " + name + ". \"storebench clean\" does.";
  }

  private static String digits(UUID id) {
    return id.toString().replace("-", "").substring(0, 12);
  }
}
