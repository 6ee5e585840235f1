package dev.storebench.faults.container;

import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Network.Ipam;
import java.io.IOException;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Network;

/** A network of the engine's, on which each container can be given its address beforehand. */
record Subnet(Network network, String prefix) {
  private static final int TRIES = 10;
  private static final Duration REMOVAL_PAUSE = Duration.ofMillis(300);

  /** In 198.18.0.0/15, which RFC 2544 reserves for benchmarks. Another run may hold a part. */
  static Subnet open() throws IOException {
    Random random = new Random();
    for (int tries = 1; ; tries++) {
      String prefix = "198." + random.nextInt(18, 20) + "." + random.nextInt(256) + ".";
      Ipam addresses = new Ipam().withConfig(new Ipam.Config().withSubnet(prefix + "0/24"));
      Network network =
          Network.builder()
              .createNetworkCmdModifier(create -> create.withIpam(addresses).withLabels(Box.LABELS))
              .build();
      try {
        network.getId();
        return new Subnet(network, prefix);
      } catch (RuntimeException e) {
        if (tries == TRIES) {
          throw Engine.failure(e);
        }
      }
    }
  }

  /** From 0. The engine takes the first address for itself. */
  String address(int index) {
    return prefix + (index + 2);
  }

  /** The engine refuses while it is still removing a container. */
  void remove() {
    for (int tries = 0; tries < TRIES; tries++) {
      try {
        DockerClientFactory.lazyClient().removeNetworkCmd(network.getId()).exec();
        return;
      } catch (NotFoundException gone) {
        return;
      } catch (RuntimeException e) {
        LockSupport.parkNanos(REMOVAL_PAUSE.toNanos());
      }
    }
  }
}
