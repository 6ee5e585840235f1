package dev.storebench.results.analysis;

import static dev.storebench.results.analysis.MadeUse.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The store has 100 MB of memory, and gets 500 reads a second. */
class PageCacheTest extends Scenes {
  private final MadeUse use = new MadeUse(HEALTHY);

  @Test
  void dataBeyondMemoryThatIsNotReadFromDiskIsWarnedOf() {
    use.readBytes = 50_000;
    assertThat(warnings(400))
        .singleElement()
        .asString()
        .contains("is 4 times", "data in RAM", "took 100 bytes", "host: container", "more data");
  }

  /** Three quarters of the reads miss, and half a page for each is 768,000 bytes a second. */
  @Test
  void enoughDiskReadsEndTheWarning() {
    use.readBytes = 750_000;
    assertThat(warnings(400)).hasSize(1);
    use.readBytes = 790_000;
    assertThat(warnings(400)).isEmpty();
  }

  @Test
  void dataWithinMemoryAndAContainerRaiseNothing() {
    assertThat(warnings(90)).isEmpty();
    use.hosting = Hosting.CONTAINER;
    assertThat(warnings(400)).isEmpty();
  }

  @Test
  void readsThatWereNotCountedLeaveItOpen() {
    use.firstNode = atS -> new Meter("node-1", 0L, null, MB, null, null, null, null);
    assertThat(warnings(400)).singleElement().asString().contains("may have held it");
  }

  private List<String> warnings(long dataMegabytes) {
    use.accounts.clear();
    use.says(10, MadeUse.server("a", dataMegabytes * MB));
    return use.result(folder).warnings().stream()
        .filter(warning -> warning.code().equals("page-cache"))
        .map(Warning::message)
        .toList();
  }
}
