package dev.storebench.faults.network;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of nftables that every kind of {@link Cut} needs. Its counter is "dropped". */
public final class Nft {
  private static final int SHARE_STEPS = 1_000_000;
  private static final Pattern PACKETS = Pattern.compile("packets (\\d+)");

  private Nft() {}

  /** The machines' addresses. There must be one at least. */
  public static String set(List<Seat> seats) {
    return seats.stream().map(Seat::address).collect(Collectors.joining(", ", "{ ", " }"));
  }

  /** The end of a rule that drops and counts this share of what it matches. */
  public static String drop(double share) {
    String chance =
        share < 1
            ? " numgen random mod " + SHARE_STEPS + " < " + Math.round(share * SHARE_STEPS)
            : "";
    return chance + " counter name dropped drop";
  }

  /** The count in what {@code list counter} prints. */
  public static long packets(String listing) throws IOException {
    Matcher packets = PACKETS.matcher(listing);
    if (!packets.find()) {
      throw new IOException("nft shows no count of packets: " + listing);
    }
    return Long.parseLong(packets.group(1));
  }
}
