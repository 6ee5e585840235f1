package dev.storebench.workloads.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.config.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class TableTest {
  @TempDir Path folder;

  /** In the content, ~ ends a line. */
  private Parameters read(String content, String keys) throws IOException {
    Files.writeString(folder.resolve("symbols.csv"), content.replace('~', '\n'));
    String declaration =
        "csv: symbols.csv, distribution: sequential, " + Objects.toString(keys, "");
    return Declared.workload("parameters: {row: {" + declaration + "}}", folder);
  }

  private static List<Object> twoRows(Parameters parameters, String reference) {
    return Declared.sample(Declared.draws(parameters), reference, 2);
  }

  @Test
  void everyColumnIsAPart() throws IOException {
    Parameters parameters =
        read(
            "\ufeffPrices;;~~Symbol;Unit Price (€);Listed\r~AB;1.234,5;31.01.2020\r~;;~007;;1.2.2021",
            "type: {Unit Price: decimal, listed: time}, format: yyyy-MM-dd");
    assertThat(parameters.references())
        .containsExactlyInAnyOrder("row", "row.symbol", "row.unit_price", "row.listed");
    assertThat(twoRows(parameters, "row")).containsExactly("AB", "007");
    assertThat(twoRows(parameters, "row.unit_price")).containsExactly(1234.5, null);
    assertThat(twoRows(parameters, "row.listed")).containsExactly("2020-01-31", "2021-02-01");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          symbol~AB~CD               |                                        | [AB, CD]
          Our list~~Symbol~AB~~CD    |                                        | [AB, CD]
          a,b~AB,x~CD,symbol         |                                        | [AB, CD]
          AB~CD                      | header: false                          | [AB, CD]
          AB,~CD,x~EF,y~GH,z         | header: false, columns: [s, t]         | [AB, CD]
          AB,,~CD,,~EF,y,z~GH,y,z    | header: false                          | [AB, CD]
          Prices~s,n~AB,1~CD,2       |                                        | [AB, CD]
          Prices~s,t~AB,x~CD,y       | column: s                              | [AB, CD]
          ticker~AB~CD               | header: true                           | [AB, CD]
          ticker~AB~CD               | column: Ticker                         | [AB, CD]
          1,AB~2,CD                  | header: false, columns: [n, s], column: s | [AB, CD]
          n~1~2                      | type: integer                          | [1, 2]
          n~"1,234"~1 000 000        | type: integer                          | [1234, 1000000]
          n;m~1.234;0~5.678;0        | type: integer                          | [1234, 5678]
          n~12.0~−3                  | type: integer                          | [12, -3]
          n~1.234~5.678              | type: decimal                          | [1.234, 5.678]
          n~"1,234"~"0,5"            | type: decimal                          | [1.234, 0.5]
          n~"12,34,567.5"~1'234.5    | type: decimal                          | [1234567.5, 1234.5]
          n;m~1.234;0~2;0            | type: decimal, decimal-mark: comma     | [1234.0, 2.0]
          sep=;~n~1,5~2,25           | type: decimal, column: n               | [1.5, 2.25]
          b~TRUE~no                  | type: boolean, header: true            | [true, false]
          t~1/2/2026~1/13/2026 12:05 AM | type: time | [2026-01-02T00:00:00Z, 2026-01-13T00:05:00Z]
          t~1/2/2026~3/4/2026        | type: time, date-order: day-first | [2026-02-01T00:00:00Z, 2026-04-03T00:00:00Z]
          t~"Jan 5, 2026"~05-SEP-2026 | type: time | [2026-01-05T00:00:00Z, 2026-09-05T00:00:00Z]
          t~2026-01-05 10:00:00.1239+02~20260106 | type: time | [2026-01-05T08:00:00.123Z, 2026-01-06T00:00:00Z]
          """)
  void readsValuesAsPeopleWriteThem(String content, String keys, String values) throws IOException {
    assertThat(twoRows(read(content, keys), "row")).hasToString(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          AB~CD~EF            |               | :1: "AB" could be a column's name or a value
          AB,17~CD,18         |               | :1: "17" could be a column's name or a value
          n~1,5~2,25~3        | header: true  | :2: this could be one number with a comma
          a,b~x,1~Total,1     |               | :3: a cannot be "Total": it looks like a footer
          a~b~c~d~e~symbol~f  |               | :6: "symbol" could be a column's name or a value
          ```csv~symbol~A~``` |               | :4: symbol cannot be "```"
          name~Li, A~Wu, B~Ng, C |            | :1: this could be a title, or the header of one
          name~Li; A~Wu; B~Ng; C | header: true | :1: this could be a title, or the header of one
          Li~Wu, B~Ng, C      | header: false | :1: this row is shorter
          Prices,~~A,x~B,y    | header: false | :1: this row is shorter
          id~7~1.23457E+11    | header: true  | :3: id cannot be "1.23457E+11": a spreadsheet
          symbol              |               | :1: there is no row
          ,a~0,x              |               | :1: the first column has no name
          a,A~x,y             |               | :1: two columns are named "a"
          a,b~x,y~,z~v,w      |               | :3: a is empty
          a,b~x,y             | column: c     | unknown column "c"
          n;m~1.234;0~2;0     | type: decimal | :2: n cannot be "1.234": it could be 1.234 or 1234.0
          n;m~1,5;0~2.5;0     | type: decimal | :3: n cannot be "2.5": those before it
          n~1~1.23457E+15     | type: integer | :3: n cannot be "1.23457E+15"
          n~1.234~5.678       | type: integer | :2: n cannot be "1.234"
          t~1/2/2026~3/4/2026 | type: time    | date-order: day-first or month-first
          t~2026-01-01~46023  | type: time    | :3: t cannot be "46023"
          """)
  void refusesWhatCouldBeMisread(String content, String keys, String message) {
    assertThatThrownBy(() -> read(content, keys))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesAFilePastTheLimit() {
    String row = "x,".repeat(999) + "x~";
    assertThatThrownBy(() -> read(row.repeat(2001), "header: false"))
        .hasMessageContaining(":2001: a parameter's file may hold 2,000,000 cells");
  }

  @Test
  void itsTreeTellsAChangeOfValuesFromOneOfSpelling() throws IOException {
    Parameters first = read("a,b~x,1~y,2", "");
    String saved = new Yaml().dump(first.toTree());
    assertThat(read("A;B\r~x;1\r~y;2\r~", "").toTree()).isEqualTo(first.toTree());
    assertThat(Declared.workload(saved, Path.of("elsewhere"))).isEqualTo(first);

    assertThat(read("a,b~x,1~y,3", "").toTree()).isNotEqualTo(first.toTree());
    assertThatThrownBy(() -> Declared.workload(saved, folder)).hasMessageContaining("have changed");
    assertThat(twoRows(first, "row.b")).containsExactly("1", "2");
  }
}
