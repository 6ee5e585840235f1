package dev.storebench.faults.network;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One fault's rules, in a table of their own on the bridge. Packets vanish on the way, in both
 * directions, and no sender hears of it. ARP passes, or senders would learn that the host is
 * unreachable, and would be slow to find it again.
 */
public final class Cut {
  private static final int SHARE_STEPS = 1_000_000;
  private static final Pattern PACKETS = Pattern.compile("packets (\\d+)");

  private final Network network;
  private final String table;
  private final String addresses;
  private final boolean sparesClients;
  private final double share;

  Cut(Network network, int number, List<Seat> seats, boolean sparesClients, double share) {
    this.network = network;
    this.table = "bridge fault" + number;
    this.addresses = seats.stream().map(Seat::address).collect(joining(", ", "{ ", " }"));
    this.sparesClients = sparesClients;
    this.share = share;
  }

  /** Puts all its rules in force at once. */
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

  /** How many packets it has dropped so far. */
  public long dropped() throws IOException, InterruptedException {
    String listing = network.nft("list counter " + table + " dropped");
    Matcher packets = PACKETS.matcher(listing);
    if (!packets.find()) {
      throw new IOException("nft shows no count of packets: " + listing);
    }
    return Long.parseLong(packets.group(1));
  }

  public void end() throws IOException, InterruptedException {
    network.nft("delete table " + table);
  }

  private String rule(String match, String otherEnd) {
    String spared = sparesClients ? " ip " + otherEnd + " != " + Network.CLIENTS : "";
    String chance =
        share < 1
            ? " numgen random mod " + SHARE_STEPS + " < " + Math.round(share * SHARE_STEPS)
            : "";
    return "add rule " + table + " cut " + match + spared + chance + " counter name dropped drop";
  }
}
