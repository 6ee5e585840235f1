package dev.storebench.workloads.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.workloads.Mangled;
import dev.storebench.workloads.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
  private static final String HEADER = "time,operation,key,size\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        HEADER + "0,get,a,1024\n1.5,set,b,7\n61,delete,a,\n",
        "Key;Value Size (bytes);OP;Time [s]\r\na;1.024;GET;0\r\nb;7;Put;1,5\r\na;;DEL;61,0\r\n",
        "Export\n\ntime_ms,cmd,key,bytes\n500,read,a,1 KB\n\"2,000\",write,b,7.0\n61500,del,a,-\n",
        HEADER + "1709294400000,get,a,1024\n1709294401500,set,b,7\n1709294461000,del,a,\n",
        HEADER + "1709294400,get,a,\"1,024\"\n1709294401.5,set,b,7\n1709294461,del,a,\n",
        "time_days,op,key,size\n45352,get,a,1024\n45352.0000173611,set,b,7\n45352.0007060185,d,a\n",
        "date,time,op,key,size\n3/1/24,23:59:00,get,a,1024\n3/1/24,23:59:01.5,set,b,7\n"
            + "3/2/24,0:00:01,del,a,\n"
      })
  void everySpellingGivesTheSameRows(String content) throws IOException {
    assertThat(rows(read(content)))
        .containsExactly("0 READ a 1024 0", "1500 UPSERT b 7 0", "61000 DELETE a -1 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-02-29T23:59:59.25Z     | 2024-03-01T00:00:01Z        | 1750
          2024-03-31 01:59:59+01:00   | 2024-03-31 03:00:01 +0200   | 2000
          01/02/2024 23:59:59         | 02/02/2024 00:00:01         | 2000
          01/02/2024 11:59:59 PM      | 01/03/2024 12:00:01 AM      | 2000
          31.12.2023 23:59            | 01.01.2024                  | 60000
          1/2/2024 11:59:59 am        | 1/2/2024 12:00:00 pm        | 1000
          05/Jan/2024:10:00:00 +0000  | 05/Jan/2024:10:00:07 +0000  | 7000
          Fri, Jan 5, 2024 10:00:00,5 | Sat, Jan 6, 2024 10:00:00,5 | 86400000
          9:59:58                     | 10:00:00                    | 2000
          12:34.5                     | 12:36.0                     | 1500
          23:59:59                    | 0:00:01                     | 2000
          11:58:00 PM                 | 12:01:00 AM                 | 180000
          59:59.5                     | 00:01.0                     | 1500
          86399                       | 1                           | 2000
          """)
  void datesAreReadAsSpreadsheetsAndLogsSpellThem(String first, String second, long millis)
      throws IOException {
    Trace trace = read(HEADER + "\"%s\",get,a,1\n\"%s\",get,a,1\n".formatted(first, second));

    assertThat(rows(trace).get(1)).isEqualTo(millis + " READ a 1 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0,get,a,1~~1,scan,a,1                    | :4: operation cannot be "scan"
          0,get,a,1~soon,get,a,1                   | :3: time cannot be "soon"
          5,get,a,1~2,get,a,1                      | :3: time cannot be "2": it is 3s before
          0,get,a,1~9223372036,get,a,1             | over 100 years from the first row
          0,set,a,-5                               | :2: size cannot be "-5"
          0,set,a,1.5                              | :2: size cannot be "1.5": write whole bytes
          0,set,a,1gb                              | :2: size cannot be "1gb": it must be from 0
          0,get,,1                                 | :2: this row has no key
          1.70929E+09,get,a,1                      | a spreadsheet has cut off its last digits
          90000000000,get,a,1                      | Name the column time_ms
          45352.1,get,a,1~45352.2,get,a,1          | seconds or a spreadsheet's days
          1/2/2024 1:00,get,a,1~1/4/2024 1:00,get,a,1 | :3: time cannot be "1/4/2024 1:00": the day or
          ~                                        | a header and no rows
          """)
  void aBadRowNamesItsLineAndCause(String rows, String message) {
    assertThatThrownBy(() -> read(HEADER + rows.replace('~', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          date,op,key,elapsed_ms~2024-03-01 12:00:05,get,a,3 | either "date" or "elapsed_ms"
          sent,op,key,elapsed_ms~1,get,a,9~2,get,a,3~3,get,a,4 | "elapsed_ms" mostly does not rise
          id,timestamp,op,object_key~1,0,get,a     | either "id" or "object_key" could be the key
          time,op,key~45352.0,get,a~45354.5,get,a  | seconds or a spreadsheet's days
          time,op,key~3/1/2024 12:00,get,a~3/1/2024 12:00,get,b | one time, without seconds
          time,op,key~2024-03-01,get,a~2024-03-01,get,b | one time, without seconds
          time,op,key~0,get,1.23457E+11            | :2: key cannot be "1.23457E+11": a spreadsheet
          time;op;key~0;get;1,23457E+11            | a spreadsheet has rounded it
          time,op,key,expiry~0,set,a,5             | "expiry" may or may not be how long
          time,op,key,exptime~0,set,a,5            | "exptime" may or may not
          time,op,key,expires_in~0,set,a,5         | "expires_in" may or may not
          time,op,key,ttl_weeks~0,set,a,5          | "ttl_weeks" may or may not
          time;op;key;size_kb~0;set;a;1.125        | :2: size cannot be "1.125": its mark could be
          time;op;key;size~0;set;a;512.000         | its mark could be
          time;op;key;ttl~0;set;a;60.000           | its mark could be
          time;op;key;size~0;set;a;1.125~1;set;a;2.0 | :3: size cannot be "2.0": the rows above
          time,op,key~12:59:59,get,a~1:00:00,get,a | Give each time its date
          time,op,key~3/1/24 23:59:59,get,a~3/1/24 0:00:01,get,a | Sort the trace
          """)
  void whatCouldBeMisreadIsRefused(String content, String message) {
    assertThatThrownBy(() -> read(content.replace('~', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time,op,key,ttl_hours~0,set,a,1.1                  | 0 UPSERT a -1 3960
          time,op,key,ttl~0,set,a,500ms                      | 0 UPSERT a -1 1
          time,op,key,ttl_ns~0,set,a,60000000000             | 0 UPSERT a -1 60
          time,op,key,TTL (h)~0,set,a,2                      | 0 UPSERT a -1 7200
          time,op,id,key size,throttled~0,set,a,1,no         | 0 UPSERT a -1 0
          id,time,op,key,api_key~1,0,set,a,b                 | 0 UPSERT a -1 0
          date,ts,op,key~2024-03-01,1709294400,set,a         | 0 UPSERT a -1 0
          time;op;key;size_kb~0;set;a;0.5~1;set;a;1.125      | 1000 UPSERT a 1152 0
          time;op;key;size_kb~0;set;a;0,5~1;set;a;1.125      | 1000 UPSERT a 1152000 0
          time,op,key~23:59:59,d,a~0:00:00,d,a~23:59:59.9,d,a~0:00:01,d,a | 2000 DELETE a -1 0
          """)
  void whatTheFileSettlesIsRead(String content, String lastRow) throws IOException {
    assertThat(rows(read(content.replace('~', '\n')))).endsWith(lastRow);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3/1/2024 12:00 | 3/1/2024 12:01 | the times show no seconds
          2024-03-01     | 2024-03-02     | the times show no seconds
          45352          | 45800          | time_days if they are a spreadsheet's days
          23:59:59       | 0:00:01        | read as the next day
          7              | 7              | their rate is a guess
          """)
  void whatIsAssumedOfTimesIsSaid(String first, String second, String warning) throws IOException {
    assertThat(reading(HEADER + first + ",get,a,1\n" + second + ",get,a,1\n").warnings())
        .singleElement()
        .asString()
        .contains(warning);
  }

  @Test
  void keysThatNumberTheRowsAreWarnedOf() throws IOException {
    String rows =
        LongStream.range(1, 20)
            .mapToObj(i -> i + "," + i + ",get,/a,1\n")
            .collect(Collectors.joining());

    assertThat(reading("id,time,op,url,size\n" + rows).warnings())
        .singleElement()
        .asString()
        .contains("counts up like a row number");
    assertThat(reading("key,time,op,url,size\n" + rows).warnings()).isEmpty();
  }

  @Test
  void aMarkThatCouldGroupOrPartDecimalsIsRefused() {
    assertThatThrownBy(() -> read("time;op;key\n1.000;get;a\n1.001;get;a\n"))
        .hasMessageContaining(":2: time cannot be \"1.000\": its mark could be");
  }

  @Test
  void aBadFirstRowInTwittersFormatIsNotTakenForAHeader() {
    assertThatThrownBy(() -> read("NaN,a,1,5,1,get,0\n1,a,1,5,1,get,0\n"))
        .hasMessageContaining(":1: time cannot be");
  }

  @Test
  void twittersFormatHasNoHeaderAndItsEmptyReadsAreMisses() throws IOException {
    Trace trace =
        read(
            """
            0,missed,6,0,11,get,0
            0,missed,6,40,11,add,60
            0,a,b,9,30,12,gets,0
            1,late,4,0,11,get,0
            1,late,4,20,11,get,0
            """);

    assertThat(rows(trace)).contains("0 UPSERT missed 40 60", "0 READ a%2Cb%___ 30 0");
    assertThat(loaded(trace)).isEqualTo(Map.of("a%2Cb%___", 30, "late", 20));
    assertThat(trace.missesExpected()).isTrue();
    assertThat(trace.survey().rate()).isEqualTo(2.5);
  }

  @Test
  void whereNoReadHasASizeNoneIsAMiss() throws IOException {
    Trace trace = read(HEADER + "0,get,a,0\n1,set,a,10\n2,update,b,30\n3,get,b,0\n");

    assertThat(loaded(trace)).isEqualTo(Map.of("a", 20, "b", 30));
    assertThat(trace.missesExpected()).isFalse();
  }

  @Test
  void keysAreAsciiAndClashWithNoneOfStorebenchsOwn() throws IOException {
    List<String> keys = List.of("é", "%C3%A9", "probe-1", ":index", "=1+1", "user:{7} a");
    Trace trace =
        read(HEADER + keys.stream().map(k -> "0,get," + k + ",1\n").collect(Collectors.joining()));

    assertThat(loaded(trace).keySet())
        .containsExactlyInAnyOrder(
            "%C3%A9", "%25C3%25A9", "%70robe-1", "%3Aindex", "%3D1+1", "user:{7} a");
  }

  @ParameterizedTest
  @ValueSource(longs = {12_000, KeyTable.SLOTS})
  void exactlyTheKeysThatAreReadFirstAreLoadedHoweverSmallTheTable(long slots) throws IOException {
    Random random = new Random(1);
    Map<String, Integer> expected = new HashMap<>();
    Set<String> seen = new HashSet<>();
    Set<String> deleted = new HashSet<>();
    StringBuilder text = new StringBuilder(HEADER);
    for (int i = 0; i < 20_000; i++) {
      String key = "key-number-" + random.nextInt(15_000);
      String operation = List.of("get", "get", "set", "del").get(random.nextInt(4));
      int size = 1 + random.nextInt(3000);
      if (seen.add(key) && operation.equals("get")) {
        expected.put(key, size);
      } else if (operation.equals("del")) {
        deleted.add(key);
      }
      text.append(i + "," + operation + "," + key + "," + size + "\n");
    }
    Path file = Files.writeString(folder.resolve("t.csv"), text);
    Trace trace = new Trace("t", file.toString(), new Surveyor(file, 1 << 20, slots).survey());

    assertThat(trace.survey().stock().passEnds().size() > 1).isEqualTo(slots < KeyTable.SLOTS);
    assertThat(trace.survey().stock().loaded()).isEqualTo(expected.size());
    try (Preload records = new Preload(trace, 500)) {
      assertThat(loaded(records)).isEqualTo(expected);
      assertThat(records.lasting()).hasSizeBetween(300, 500).doesNotContainAnyElementsOf(deleted);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rowsThatShareATimeFillItsTick(boolean even) throws IOException {
    int[] sharing = {1000, 3 * Playback.CROWD, Playback.CROWD};
    StringBuilder text = new StringBuilder(HEADER);
    for (int second = 0; second < sharing.length; second++) {
      text.append((70 + second + ",get,a,1\n").repeat(sharing[second]));
    }
    int[] byQuarter = new int[4 * sharing.length];
    long lastNanos = 0;
    try (Playback rows = new Playback(read(text.toString()), even, 1)) {
      for (Row row = new Row(); rows.hasNext(); lastNanos = row.timeNanos()) {
        row = rows.next(row);
        assertThat(row.timeNanos()).isGreaterThanOrEqualTo(lastNanos);
        byQuarter[(int) (row.timeNanos() / 250_000_000)]++;
      }
    }

    for (int quarter = 0; quarter < byQuarter.length; quarter++) {
      double mean = sharing[quarter / 4] / 4.0;
      assertThat((double) byQuarter[quarter])
          .isCloseTo(mean, within(even ? 0 : 4 * Math.sqrt(mean)));
    }
  }

  @Test
  void anyRowsReadBackInAnyUnitsAndOrderOfColumns() throws IOException {
    Random random = new Random(2);
    List<String> units = List.of("s", "ms", "us", "ns");
    for (int round = 0; round < 100; round++) {
      int timeUnit = 1 + random.nextInt(3);
      int ttlUnit = random.nextInt(4);
      List<List<Object>> table = new ArrayList<>();
      table.add(
          List.of("time_" + units.get(timeUnit), "op", "key", "size", "ttl_" + units.get(ttlUnit)));
      List<String> expected = new ArrayList<>();
      for (long millis = 0; expected.size() < 20; millis += random.nextInt(5000)) {
        String key = "k" + random.nextInt(10);
        int size = random.nextInt(1 << random.nextInt(26));
        int ttl = random.nextInt(1 << random.nextInt(28));
        String time = millis + "000".repeat(timeUnit - 1);
        table.add(List.of(time, "set", key, size, ttl + "000".repeat(ttlUnit)));
        expected.add("%s UPSERT %s %s %s".formatted(millis, key, size, ttl));
      }
      List<Integer> order = Arrays.asList(0, 1, 2, 3, 4);
      Collections.shuffle(order, random);
      String separator = List.of(",", ";", "\t", "|", ", ").get(random.nextInt(5));
      String text =
          table.stream()
              .map(row -> order.stream().map(column -> row.get(column).toString()).toList())
              .map(cells -> String.join(separator, cells))
              .collect(Collectors.joining(random.nextBoolean() ? "\n" : "\r\n"));

      assertThat(rows(read(text))).as(text).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,op,key,size,ttl\n0.5,get,a,412,0\n1.5,set,b,2kb,60\n61,del,\"a\",,\n",
        "date;time;op;key\n3/1/24;11:59:59,5 PM;get;a\n3/2/24;0:00:01+00:00;set;b\n",
        "0,a,6,40,11,get,0\n0,b,c,9,30,12,set,60\n1,b,4,0,11,get,0\n"
      })
  void aMangledTraceIsRefusedOrReplaysWhatWasSurveyed(String whole) {
    Mangled.refusedOr(
        whole,
        text -> {
          Trace trace = read(text);
          Survey survey = trace.survey();
          assertThat(survey.rate()).isPositive().isFinite();
          assertThat(loaded(trace)).hasSize((int) survey.stock().loaded());
          List<Long> times = new ArrayList<>();
          try (Playback rows = new Playback(trace, false, 1)) {
            while (rows.hasNext()) {
              times.add(rows.next(new Row()).timeNanos());
            }
          }
          assertThat(times)
              .hasSameSizeAs(rows(trace))
              .isSorted()
              .allMatch(nanos -> nanos >= 0 && nanos < survey.timing().lengthNanos());
        });
  }

  @Test
  void aTraceThatChangesIsNotReplayed() throws IOException {
    Trace trace = read(HEADER + "0,get,a,1\n");
    Files.writeString(Path.of(trace.file()), HEADER + "0,get,b,1\n");

    assertThatThrownBy(() -> loaded(trace)).hasMessageContaining("the trace has changed");
  }

  private Trace read(String content) throws IOException {
    return (Trace) reading(content).workload();
  }

  private Reading reading(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), content);
    return TraceReader.read(Value.text("w", Place.of("test"), file.toString()));
  }

  private static List<String> rows(Trace trace) {
    List<String> all = new ArrayList<>();
    try (TraceRows rows = trace.rows()) {
      for (Row row = new Row(); rows.next(row); ) {
        all.add(
            "%s %s %s %s %s"
                .formatted(
                    row.timeNanos / 1_000_000, row.operation, row.key, row.size, row.ttlSeconds));
      }
    }
    return all;
  }

  private static Map<String, Integer> loaded(Trace trace) {
    try (Preload records = new Preload(trace, 10)) {
      return loaded(records);
    }
  }

  private static Map<String, Integer> loaded(Preload records) {
    return LongStream.range(0, records.batches())
        .boxed()
        .flatMap(batch -> records.next(1).stream())
        .collect(Collectors.toMap(one -> one.key().toString(), one -> one.value(0).length()));
  }
}
