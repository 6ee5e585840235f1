package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One Cassandra node or a ring of them, on free ports, with no accounts. */
final class CassandraRecipe implements Recipe {
  static final Topology RING = new Topology("ring", 2, 3, 3, List.of());

  @Override
  public List<Software> software() {
    return List.of(
        new Software.Jars(
            "Cassandra",
            "org.apache.cassandra",
            "cassandra-all",
            "5.0.9",
            "apache-cassandra-",
            List.of("/usr/share/cassandra", "/opt/cassandra")),
        new Software.Programs(
            "Java",
            List.of(Member.JAVA),
            List.of("/usr/lib/jvm/*/bin", "/Library/Java/JavaVirtualMachines/*/Contents/Home/bin"),
            "openjdk",
            "17",
            "apt-get install openjdk-17-jre-headless (macOS: brew install --cask temurin@17)"));
  }

  @Override
  public Optional<Image> image(StoreSettings settings) {
    return Optional.of(Image.of("cassandra", "5.0", settings));
  }

  @Override
  public List<Topology> topologies() {
    return List.of(RING);
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    NodeSettings asked = NodeSettings.of(settings);
    int count = settings.replication().nodes();
    List<Member> members = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      members.add(new Member(asked, site, settings::reach, index, count));
    }
    for (Member member : members) {
      member.configure(Member.Launch.FOUNDING, members);
    }
    return count == 1
        ? new Single(members.get(0))
        : new Ring(List.copyOf(members), settings.gateway());
  }

  private record Single(Member member) implements Deployment {
    @Override
    public List<Node> nodes() {
      return List.of(member.node());
    }

    @Override
    public String url() {
      return "cassandra://" + member.clientAddress();
    }

    @Override
    public boolean serves(Node node) {
      return member.answers();
    }
  }
}
