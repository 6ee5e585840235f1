package dev.storebench.results.analysis;

import static dev.storebench.results.analysis.MadeUse.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The store has 100 MB of memory on a machine with 1,000 MB, and gets 500 reads a second. */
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

  /** 95% of the reads miss, and half a page for each is 972,800 bytes a second. */
  @Test
  void enoughDiskReadsOfDataBeyondTheMachinesRamEndTheWarning() {
    use.readBytes = 950_000;
    assertThat(warnings(2000)).singleElement().asString().contains("data in RAM");
    use.readBytes = 990_000;
    assertThat(warnings(2000)).isEmpty();
  }

  @Test
  void dataThatFitsTheMachineStaysInDoubtHoweverMuchIsRead() {
    use.readBytes = 16_384_000;
    assertThat(warnings(990))
        .singleElement()
        .asString()
        .contains("fits this machine's", "may have served", "took 32 KiB");
    assertThat(warnings(1010)).isEmpty();
  }

  @Test
  void theDataOfAllNodesSharesTheMachine() {
    use.nodes = 3;
    use.readBytes = 16_384_000;
    assertThat(warnings(330)).hasSize(1);
    assertThat(warnings(340)).isEmpty();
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
    use.says(
        10,
        IntStream.range(0, use.nodes)
            .mapToObj(node -> MadeUse.server("a" + node, dataMegabytes * MB))
            .toArray(Account.Server[]::new));
    return use.result(folder).warnings().stream()
        .filter(warning -> warning.code().equals("page-cache"))
        .map(Warning::message)
        .toList();
  }
}
