package dev.storebench.adapters.mongodb;

import com.mongodb.WriteConcern;
import dev.storebench.adapters.api.Durability;
import java.util.List;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * What an acknowledged write has survived. A part is null where the deployment does not say.
 *
 * @param copies the nodes that hold the write
 */
record Guarantee(@Nullable Durability durability, @Nullable Integer copies) {
  /**
   * Works it out from the write concern and the server's answers.
   *
   * @param status the answer to replSetGetStatus; empty if there is none
   * @param config the configuration from replSetGetConfig; empty if there is none
   */
  static Guarantee of(WriteConcern concern, Document hello, Document status, Document config) {
    boolean journalled = Boolean.TRUE.equals(concern.getJournal());
    Durability asked = journalled ? Durability.SYNC : Durability.ASYNC;
    if (!hello.containsKey("setName") && !"isdbgrid".equals(hello.get("msg"))) {
      return new Guarantee(asked, 1);
    }
    if (concern.getWObject() instanceof Integer nodes) {
      return new Guarantee(asked, nodes);
    }
    if (!"majority".equals(concern.getWObject())) {
      return new Guarantee(asked, null);
    }
    // A replica set can make a majority wait for the journal, even against j:false.
    Object forced = config.get("writeConcernMajorityJournalDefault");
    Durability durability = Boolean.TRUE.equals(forced) ? Durability.SYNC : asked;
    return new Guarantee(journalled || forced != null ? durability : null, majority(hello, status));
  }

  private static @Nullable Integer majority(Document hello, Document status) {
    if (status.get("writeMajorityCount") instanceof Number count) {
      return count.intValue();
    }
    int hosts = hello.getList("hosts", String.class, List.of()).size();
    int arbiters = hello.getList("arbiters", String.class, List.of()).size();
    // hello does not say whether a passive member votes, and a router names no members.
    if (hosts == 0 || hello.containsKey("passives")) {
      return null;
    }
    return Math.min(hosts, (hosts + arbiters) / 2 + 1);
  }

  /** Whether a replica set can elect a primary that lacks the write. */
  boolean canBeRolledBack(Document hello, Document status) {
    Integer majority = hello.containsKey("setName") ? majority(hello, status) : null;
    return copies != null && majority != null && copies < majority;
  }

  /** One sentence for the report. */
  String promise(Durability asked, boolean canBeRolledBack) {
    String nodes =
        copies == null
            ? "the nodes that its write concern names"
            : copies == 1 ? "one node" : copies + " nodes";
    if (durability == null) {
      return "A write is on " + nodes + ", which do not say whether it has reached their disks.";
    }
    if (durability == Durability.SYNC) {
      return "A write is synced to the journal of "
          + nodes
          + " before it is acknowledged"
          + (canBeRolledBack ? ", but a failover can roll it back." : ".");
    }
    return (asked == Durability.NONE ? "The journal cannot be switched off, so a" : "A")
        + " write is acknowledged from the memory of "
        + nodes
        + " and journalled later: "
        + (canBeRolledBack ? "a failover, " : "")
        + "a crash or a power cut can lose the last writes.";
  }
}
