package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbProperties;
import dev.storebench.adapters.sql.YcsbJdbc;
import dev.storebench.adapters.sql.YcsbShard;
import java.util.List;

/** YCSB's binding {@code jdbc} on SQLite. */
final class YcsbSqlite extends YcsbJdbc {
  YcsbSqlite() {
    super(YcsbUrl.SCHEME, "org.sqlite.JDBC");
  }

  @Override
  protected StoreSettings settings(YcsbProperties given) {
    for (String name : List.of(USER, PASSWORD)) {
      if (given.text(name).isPresent()) {
        given.ignore(name, "SQLite has no accounts");
      }
    }
    return StoreSettings.of("sqlite");
  }

  @Override
  protected String location(String url, StoreSettings settings) {
    return YcsbUrl.of(url).file().toString();
  }

  @Override
  protected YcsbShard shard(Target target, String url, String quotedTable) throws StoreException {
    return new YcsbFile(target, YcsbUrl.of(url));
  }
}
