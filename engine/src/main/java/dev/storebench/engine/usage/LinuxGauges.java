package dev.storebench.engine.usage;

import dev.storebench.results.raw.Sample.Disks;
import java.io.File;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import oshi.hardware.CentralProcessor.TickType;
import oshi.util.FileUtil;
import oshi.util.ParseUtil;
import oshi.util.driver.linux.proc.CpuStat;
import oshi.util.driver.linux.proc.DiskStats;
import oshi.util.driver.linux.proc.DiskStats.IoStat;
import oshi.util.driver.linux.proc.ProcessStat;
import oshi.util.driver.linux.proc.ProcessStat.PidStat;

/**
 * Reads /proc through OSHI's drivers. OSHI's own process objects leave out the time of children
 * that have ended, count shared pages once for each process, and give 0 for what they cannot read.
 */
final class LinuxGauges implements Gauges {
  /** The kernel shows times to programs in hundredths of a second, whatever its own clock. */
  private static final long TICK_MILLIS = 10;

  private static final long PAUSE_NANOS = 200_000;
  private static final long SECTOR_BYTES = 512;
  private static final long FORKED_WITHOUT_EXEC = 0x40;
  private static final int SENT_BYTES_COLUMN = 9;
  private static final Pattern DEVICE_COLUMNS = Pattern.compile("[: ]+");

  @SuppressWarnings("EnumOrdinal") // The constants are the file's columns, in order.
  private static final int[] COLUMNS =
      Stream.of(PidStat.FLAGS, PidStat.UTIME, PidStat.STIME, PidStat.CUTIME, PidStat.CSTIME)
          .mapToInt(PidStat::ordinal)
          .toArray();

  @Override
  public boolean inheritsCounts() {
    return true;
  }

  @Override
  public Collection<Long> pids() {
    stepAside();
    return numbered("/proc");
  }

  @Override
  public @Nullable Counted counted(long pid) {
    stepAside();
    Map<String, String> io = FileUtil.getKeyValueMapFromFile("/proc/" + pid + "/io", ":");
    long[] stat = columns(FileUtil.getStringFromFile("/proc/" + pid + "/stat"));
    if (stat.length == 0) {
      return null;
    }
    Long read = number(io, "read_bytes");
    Long written = number(io, "write_bytes");
    return new Counted(
        (stat[1] + stat[2]) * TICK_MILLIS,
        (stat[3] + stat[4]) * TICK_MILLIS,
        read == null || written == null ? null : new Flow(read, written),
        (stat[0] & FORKED_WITHOUT_EXEC) != 0);
  }

  @Override
  public @Nullable Long memoryBytes(long pid, boolean apportioned) {
    stepAside();
    String file = "/proc/" + pid + (apportioned ? "/smaps_rollup" : "/status");
    Map<String, String> sizes = FileUtil.getKeyValueMapFromFile(file, ":");
    Long own = number(sizes, apportioned ? "Pss_Anon" : "RssAnon");
    Long shared = number(sizes, apportioned ? "Pss_Shmem" : "RssShmem");
    return own == null || shared == null ? null : (own + shared) * 1024;
  }

  @Override
  public Map<Long, Long> threadMillis(List<Long> pids, Predicate<String> named) {
    Map<Long, Long> millis = new HashMap<>();
    for (long pid : pids) {
      for (long thread : numbered("/proc/" + pid + "/task")) {
        String line = FileUtil.getStringFromFile("/proc/" + pid + "/task/" + thread + "/stat");
        long[] stat = columns(line);
        if (stat.length > 0
            && named.test(line.substring(line.indexOf('(') + 1, line.lastIndexOf(')')))) {
          millis.put(thread, (stat[1] + stat[2]) * TICK_MILLIS);
        }
      }
    }
    return millis;
  }

  /** Partitions, volumes and loop devices would count the same bytes again. */
  @Override
  public @Nullable Disks disks() {
    stepAside();
    List<Map<IoStat, Long>> disks =
        DiskStats.getDiskStats().entrySet().stream()
            .filter(disk -> new File("/sys/block/" + disk.getKey() + "/device").exists())
            .map(Map.Entry::getValue)
            .toList();
    Long dirty = number(FileUtil.getKeyValueMapFromFile("/proc/meminfo", ":"), "Dirty");
    return disks.isEmpty() || dirty == null
        ? null
        : new Disks(
            bytes(disks, IoStat.READS_SECTOR), bytes(disks, IoStat.WRITES_SECTOR), dirty * 1024);
  }

  @Override
  public @Nullable Long idleMillis() {
    long[] ticks = CpuStat.getSystemCpuLoadTicks();
    long idle = ticks[TickType.IDLE.getIndex()] + ticks[TickType.IOWAIT.getIndex()];
    // Some sandboxes show a file of zeros.
    return idle == 0 ? null : idle * TICK_MILLIS;
  }

  @Override
  public @Nullable Flow traffic(long pid, String device) {
    for (String line : FileUtil.readFile("/proc/" + pid + "/net/dev", false)) {
      String[] columns = DEVICE_COLUMNS.split(line.strip(), -1);
      if (columns[0].equals(device)) {
        return new Flow(Long.parseLong(columns[1]), Long.parseLong(columns[SENT_BYTES_COLUMN]));
      }
    }
    return null;
  }

  /** In one run, a sample would keep a waking worker off its core for milliseconds. */
  private static void stepAside() {
    LockSupport.parkNanos(PAUSE_NANOS);
  }

  /** The {@link #COLUMNS}, counted from the right since a name may hold anything. None if gone. */
  private static long[] columns(String line) {
    return line.isEmpty()
        ? new long[0]
        : ParseUtil.parseStringToLongArray(line, COLUMNS, ProcessStat.PROC_PID_STAT_LENGTH, ' ');
  }

  private static long bytes(List<Map<IoStat, Long>> disks, IoStat sectors) {
    return SECTOR_BYTES * disks.stream().mapToLong(disk -> disk.getOrDefault(sectors, 0L)).sum();
  }

  private static @Nullable Long number(Map<String, String> lines, String name) {
    String text = lines.get(name);
    return text == null ? null : Long.valueOf(text.replace(" kB", ""));
  }

  private static List<Long> numbered(String folder) {
    return Stream.of(Objects.requireNonNullElse(new File(folder).list(), new String[0]))
        .filter(name -> Character.isDigit(name.charAt(0)))
        .map(Long::valueOf)
        .toList();
  }
}
