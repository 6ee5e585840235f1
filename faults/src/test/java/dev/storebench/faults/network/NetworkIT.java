package dev.storebench.faults.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.faults.Eventually;
import dev.storebench.faults.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real datagrams go to a closed port, and the receiver's own kernel counts those that arrive. */
@Timeout(120)
class NetworkIT {
  @TempDir Path folder;
  private Host host;
  private List<String> linksBefore;
  private Network network;
  private Seat clients;
  private Seat first;
  private Seat second;
  private Seat third;

  @BeforeEach
  void open() throws Exception {
    host = Host.open(folder);
    Optional<String> whyNot = Network.whyNot();
    assumeTrue(whyNot.isEmpty() || System.getenv("CI") != null, whyNot::orElseThrow);
    linksBefore = ownLinks();
    network = Network.open(host);
    clients = network.joinClients();
    first = network.join(Network.address(1));
    second = network.join(Network.address(2));
    third = network.join(Network.address(3));
  }

  @AfterEach
  void close() {
    host.close();
  }

  @Test
  void partitionCutsPeersBothWaysAndSparesClientsUntilItEnds() throws Exception {
    Cut cut = network.partition(List.of(first));
    cut.begin();

    assertThat(arriving(clients, first, 5)).isEqualTo(5);
    assertThat(arriving(first, clients, 5)).isEqualTo(5);
    assertThat(arriving(second, third, 5)).isEqualTo(5);
    assertThat(cut.dropped()).isZero();
    assertThat(arriving(first, second, 5)).isZero();
    assertThat(arriving(third, first, 7)).isZero();
    assertThat(cut.dropped()).isEqualTo(12);

    cut.end();
    assertThat(arriving(first, second, 5)).isEqualTo(5);
  }

  @Test
  void isolationCutsClientsTooAndOutlastsAnotherCut() throws Exception {
    Cut other = network.partition(List.of(first, third));
    other.begin();
    network.drop(List.of(second), 1).begin();
    assertThat(arriving(first, third, 5)).isZero();
    other.end();

    assertThat(arriving(first, third, 5)).isEqualTo(5);
    assertThat(arriving(clients, second, 5)).isZero();
    assertThat(arriving(second, clients, 5)).isZero();
    assertThat(arriving(first, second, 5)).isZero();
  }

  @Test
  void lossDropsItsShareOnceEvenBetweenTwoOfItsNodes() throws Exception {
    network.drop(List.of(first, second), 0.3).begin();

    // 1,400 are expected, with a standard deviation of 20.
    assertThat(arriving(clients, first, 2000)).isBetween(1290L, 1510L);
    assertThat(arriving(first, second, 2000)).isBetween(1290L, 1510L);
    assertThat(arriving(clients, third, 100)).isEqualTo(100);
  }

  @Test
  void machinesOwnNetworkIsUntouchedAndTheNamespacesEndWithTheHost() throws Exception {
    long holder = Long.parseLong(first.entry().get(2));
    assertThat(ownLinks()).isEqualTo(linksBefore);
    assertThat(run(first, "cat /proc/net/route").lines()).hasSize(2);

    host.close();

    Eventually.gone(holder);
    assertThatThrownBy(() -> network.partition(List.of(first)).begin())
        .hasMessageContaining("has ended");
  }

  private static long arriving(Seat from, Seat to, int datagrams) throws Exception {
    long before = atClosedPorts(to);
    run(from, "for _ in {1..%d}; do echo >/dev/udp/%s/9; done".formatted(datagrams, to.address()));
    return atClosedPorts(to) - before;
  }

  private static long atClosedPorts(Seat seat) throws Exception {
    return Long.parseLong(run(seat, "grep '^Udp: [0-9]' /proc/net/snmp").split(" ")[2]);
  }

  private static String run(Seat seat, String script) throws Exception {
    Process process = new ProcessBuilder(seat.run(List.of("bash", "-ec", script))).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(script).isZero();
    return output;
  }

  private static List<String> ownLinks() throws IOException {
    return Files.readAllLines(Path.of("/proc/net/dev")).stream().map(l -> l.split(":")[0]).toList();
  }
}
