package dev.storebench.workloads.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.storebench.config.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "unit price,name\n1,a\n2,é\n",
        "\ufeffUnit_Price;NAME\r\n1;a\r\n2;é",
        "name\tUnitPrice\ra\t1\ré\t2\r",
        "sep=|\nunit-price|name\n1|a\n2|é\n",
        "Prices,,\nExported, today\n,,\nunit price,name,\n\n1,a,\n,,\n2,é,\n\n",
        "unit price, name\n 1, \"a\"\nunit price, name\n2 , é\n"
      })
  void everySpellingGivesTheSameRows(String content) throws IOException {
    assertThat(rows(write(content))).containsExactly("1 a", "2 é");
  }

  @Test
  void compressedAndUtf16FilesGiveTheSameRows() throws IOException {
    String content = "unit price,name\n1,a\n2,é\n";
    byte[] bytes = content.getBytes(StandardCharsets.UTF_8);
    try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv.gz")))) {
      out.write(bytes);
    }
    Files.write(folder.resolve("a.zst"), Zstd.compress(bytes));
    Files.writeString(folder.resolve("a.txt"), content, StandardCharsets.UTF_16);
    for (String name : List.of("a.csv.gz", "a.zst", "a.txt")) {
      assertThat(rows(folder.resolve(name))).containsExactly("1 a", "2 é");
    }
  }

  @Test
  void decimalCommasDoNotSeparate() throws IOException {
    assertThat(rows(write("unit price;name\n1,5;a\n2,5;b\n"))).containsExactly("1,5 a", "2,5 b");
  }

  @Test
  void whatIsWrongOrDoubtfulIsNamed() throws IOException {
    assertRefused("unit price,name\n1,a\n\n2,b,c\n3,d\n", "a.csv:4: this row has 3 cells");
    assertRefused("unit price,name\n1,a\n2,\"b\n3,c\n", "a.csv:3: a quote is never closed");
    assertRefused("unit price,name\n1,a\n2,\"b\"c\n", "a.csv:3: a quote is left open");
    assertRefused("a,b;c\n1,2;3\n", "could separate the columns");
    assertRefused("name,Name,unit price\n1,2,3\n", "a.csv:1: two columns");
    assertRefused("Cities\n\ncity\nOslo\nRome\n", "a title or the header");
    assertRefused("\n,,\n", "the file is empty");
    Path latin = Files.writeString(folder.resolve("b.csv"), "é,b\n", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> rows(latin)).hasMessageContaining("not UTF-8");
  }

  private void assertRefused(String content, String message) throws IOException {
    Path file = write(content);
    assertThatThrownBy(() -> rows(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private Path write(String content) throws IOException {
    return Files.writeString(folder.resolve("a.csv"), content);
  }

  private static List<String> rows(Path file) {
    List<String> rows = new ArrayList<>();
    try (Sheet sheet = Sheet.open(file, List.of("name"))) {
      int price = sheet.column("unit price");
      int name = sheet.column("name");
      while (sheet.next()) {
        rows.add(sheet.text(price) + " " + sheet.text(name));
      }
    }
    return rows;
  }
}
