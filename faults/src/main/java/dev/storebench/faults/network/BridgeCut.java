package dev.storebench.faults.network;

import java.io.IOException;
import java.util.List;

/**
 * One fault's rules, in a table of their own on the bridge. Packets vanish on the way, in both
 * directions, and no sender hears of it. ARP passes, or senders would learn that the host is
 * unreachable, and would be slow to find it again.
 */
final class BridgeCut implements Cut {

  private final Network network;
  private final String table;
  private final String addresses;
  private final boolean sparesClients;
  private final double share;

  BridgeCut(Network network, int number, List<Seat> seats, boolean sparesClients, double share) {
    this.network = network;
    this.table = "bridge fault" + number;
    this.addresses = Nft.set(seats);
    this.sparesClients = sparesClients;
    this.share = share;
  }

  @Override
  public void begin() throws IOException, InterruptedException {
    network.nft(
        String.join(
            "; ",
            "add table " + table,
            "add counter " + table + " dropped",
            "add chain " + table + " cut { type filter hook forward priority 0; }",
            rule("ip saddr " + addresses, "daddr"),
            rule("ip saddr != " + addresses + " ip daddr " + addresses, "saddr")));
  }

  @Override
  public long dropped() throws IOException, InterruptedException {
    return Nft.packets(network.nft("list counter " + table + " dropped"));
  }

  @Override
  public void end() throws IOException, InterruptedException {
    network.nft("delete table " + table);
  }

  private String rule(String match, String otherEnd) {
    String spared = sparesClients ? " ip " + otherEnd + " != " + Network.CLIENTS : "";
    return "add rule " + table + " cut " + match + spared + Nft.drop(share);
  }
}
