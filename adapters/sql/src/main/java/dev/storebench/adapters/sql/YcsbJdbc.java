package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import dev.storebench.adapters.api.YcsbProperties;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** YCSB's binding {@code jdbc}, for the store whose driver takes the URL. */
public abstract class YcsbJdbc implements YcsbBinding {
  protected static final String URL = "db.url";
  protected static final String USER = "db.user";
  protected static final String PASSWORD = "db.passwd";
  private static final String DRIVER = "db.driver";
  private static final String BATCH_SIZE = "db.batchsize";
  private static final String FETCH_SIZE = "jdbc.fetchsize";
  private static final String AUTOCOMMIT = "jdbc.autocommit";
  private static final String BATCH_API = "jdbc.batchupdateapi";

  private final String scheme;
  private final String driver;

  /** The scheme is such as {@code jdbc:sqlite:}, and the driver a class's name. */
  protected YcsbJdbc(String scheme, String driver) {
    this.scheme = scheme;
    this.driver = driver;
  }

  /** Reads what is particular to the store. */
  protected abstract StoreSettings settings(YcsbProperties given);

  /**
   * Checks one URL without connecting.
   *
   * @return what it means for {@link Target#location()}
   */
  protected abstract String location(String url, StoreSettings settings);

  /** Opens the database at one URL, for a table whose name is ready for SQL. */
  protected abstract YcsbShard shard(Target target, String url, String quotedTable)
      throws StoreException;

  @Override
  public final List<String> names() {
    return List.of("jdbc");
  }

  @Override
  public final Set<String> properties() {
    return Set.of(URL, USER, PASSWORD, DRIVER, BATCH_SIZE, FETCH_SIZE, AUTOCOMMIT, BATCH_API);
  }

  @Override
  public final boolean serves(Map<String, String> properties) {
    return properties.getOrDefault(URL, "").strip().startsWith(scheme);
  }

  @Override
  public final Access read(Map<String, String> properties) {
    YcsbProperties given = new YcsbProperties(properties);
    List<String> urls = urls(given);
    if (given.text(DRIVER).filter(name -> !name.equals(driver)).isPresent()) {
      throw new SettingException(
          DRIVER, "a " + scheme + " URL is served by " + driver + "; write that");
    }
    fetchSize(given);
    String alone = "each write is sent and committed by itself, before it counts as done";
    if (given.number(BATCH_SIZE, -1).orElse(0) > 1) {
      given.ignore(BATCH_SIZE, alone);
    }
    if (given.flag(BATCH_API, false)) {
      given.ignore(BATCH_API, alone);
    }
    if (!given.flag(AUTOCOMMIT, true)) {
      given.ignore(AUTOCOMMIT, alone);
    }
    StoreSettings settings = settings(given);
    List<String> locations =
        YcsbProperties.blaming(
            URL, () -> urls.stream().map(url -> location(url, settings)).toList());
    return new Access(settings, locations.get(0), given.warnings());
  }

  @Override
  public final Store open(Target target, String table, Map<String, String> properties)
      throws StoreException {
    YcsbProperties given = new YcsbProperties(properties);
    String quoted = YcsbSql.quoted(table);
    List<YcsbShard> shards = new ArrayList<>();
    try {
      for (String url : urls(given)) {
        shards.add(shard(target, url, quoted));
      }
      return new YcsbTable(shards, quoted, target.layout(), fetchSize(given));
    } catch (StoreException | RuntimeException e) {
      shards.forEach(YcsbShard::close);
      throw e;
    }
  }

  /** One for each shard. */
  protected final List<String> urls(YcsbProperties given) {
    List<String> urls =
        Arrays.stream(given.required(URL, scheme + "...").split(";")).map(String::strip).toList();
    if (urls.isEmpty() || !urls.stream().allMatch(url -> url.startsWith(scheme))) {
      throw new SettingException(
          URL, "a semicolon starts the URL of another shard; start each with " + scheme);
    }
    return urls;
  }

  private static int fetchSize(YcsbProperties given) {
    return given.number(FETCH_SIZE, -1).orElse(0);
  }
}
