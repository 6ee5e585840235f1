package dev.storebench.workloads;

import dev.storebench.adapters.api.Layout;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One call of YCSB's client: a load or a run, on a table that is the user's and stays.
 *
 * @param requests in a load, nothing but inserts
 * @param records all of the table's, of which other clients may have a part
 * @param part the records that this client loads, or chooses among
 * @param count how many operations to do; 0 for no limit
 * @param integrity whether values follow from key and field, and are compared when read
 */
public record YcsbJob(
    Kind kind,
    PortableWorkload requests,
    long records,
    Part part,
    long count,
    boolean integrity,
    Retries retries,
    Client client)
    implements Workload {

  /** YCSB's two commands. */
  public enum Kind {
    LOAD,
    RUN
  }

  /**
   * Record numbers in a row.
   *
   * @param spare how many after them share in the draws too, each from when it exists
   */
  public record Part(long first, long count, long spare) implements Serializable {}

  /** What a load does about an insert that fails. */
  public record Retries(int limit, Duration interval, boolean keepsGoing) implements Serializable {}

  /**
   * How the store is reached, and what is said meanwhile.
   *
   * @param properties all that the user gave, passwords among them
   * @param statusEvery null for no status lines
   * @param label starts each status line
   */
  public record Client(
      String table,
      Map<String, String> properties,
      List<String> jvmArguments,
      @Nullable Duration statusEvery,
      String label)
      implements Serializable {
    @Override
    public String toString() {
      return table;
    }
  }

  @Override
  public String name() {
    return requests.name();
  }

  @Override
  public Layout layout() {
    return requests.layout();
  }

  @Override
  public List<NamedOperation> operations() {
    return requests.operations();
  }

  @Override
  public boolean missesExpected() {
    return false;
  }

  @Override
  public Optional<String> whyDataCannotBeShared() {
    return Optional.of("its table is the user's");
  }

  @Override
  public long recordBytes() {
    return requests.recordBytes();
  }

  @Override
  public double compressible() {
    return requests.compressible();
  }

  @Override
  public long loaded(long all) {
    return 0;
  }

  @Override
  public String summary() {
    return requests.summary();
  }

  @Override
  public Map<String, Object> toTree() {
    return requests.toTree();
  }
}
