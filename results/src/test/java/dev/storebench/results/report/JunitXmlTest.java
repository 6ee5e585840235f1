package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class JunitXmlTest {
  /** Read by the JDK's parser, which refuses what is not well-formed. */
  private static List<String> cases(RunResult run) throws Exception {
    StringWriter out = new StringWriter();
    JunitXml.write(run, new Trials(run), out);
    Element suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(out.toString().getBytes(StandardCharsets.UTF_8)))
            .getDocumentElement();
    NodeList all = suite.getElementsByTagName("testcase");
    assertThat(suite.getAttribute("tests")).isEqualTo("" + all.getLength());
    assertThat(suite.getAttribute("failures"))
        .isEqualTo("" + suite.getElementsByTagName("failure").getLength());
    assertThat(suite.getAttribute("errors"))
        .isEqualTo("" + suite.getElementsByTagName("error").getLength());
    List<String> cases = new ArrayList<>();
    for (int i = 0; i < all.getLength(); i++) {
      Element one = (Element) all.item(i);
      String end =
          one.hasChildNodes()
              ? one.getFirstChild().getNodeName() + " " + one.getTextContent()
              : "passed";
      cases.add(one.getAttribute("classname") + " | " + one.getAttribute("name") + " | " + end);
    }
    return cases;
  }

  @Test
  void requirementFailsWithTheFigureIfAnyTrialMissedIt() throws Exception {
    RunResult run =
        SampleTrial.run(
            new SampleTrial("a", 1).met("p99").met("lost"),
            new SampleTrial("a", 2).number(2).missed("p99", "The p99 was 8 ms.").met("lost"));
    assertThat(cases(run))
        .containsExactly(
            "a | ycsb-a at 2,000/s: require.p99 | failure Trial 2: The p99 was 8 ms.",
            "a | ycsb-a at 2,000/s: require.lost | passed");
  }

  @Test
  void unsoundTrialIsAnErrorWhateverTheOthersShow() throws Exception {
    RunResult run =
        SampleTrial.run(
            new SampleTrial("a", 1).met("p99"),
            new SampleTrial("a", 1).number(2).unreachable("refused"),
            new SampleTrial("b", 1).missed("p99", "Slow."),
            new SampleTrial("b", 1).number(2).unreachable("refused"),
            new SampleTrial("c", 1));
    assertThat(cases(run))
        .containsExactly(
            "a | ycsb-a at 2,000/s: require.p99 | error Trial 2 failed: refused.",
            "b | ycsb-a at 2,000/s: require.p99 | failure Trial 1: Slow.",
            "b | ycsb-a at 2,000/s: measured | error Trial 2 failed: refused.",
            "c | ycsb-a at 2,000/s: measured | passed");
    assertThat(cases(SampleTrial.run("cut", Status.INTERRUPTED, List.of())))
        .singleElement()
        .asString()
        .contains("error The run was interrupted");
  }

  @Test
  void eachCheckOfTheGateIsATest() throws Exception {
    assertThat(cases(SampleRuns.searched()))
        .contains(
            "redis | ycsb-a at 2,000/s: no regression in p99 | failure It doubled.",
            "sqlite | ycsb-a at 2,000/s: no regression in p99 | passed");
  }

  @Test
  void blindGateAndUnfinishedSearchAreErrors() throws Exception {
    Capacity search =
        new Capacity(
            "a",
            null,
            "ycsb-a",
            1,
            5,
            Capacity.Finding.UNFINISHED,
            null,
            null,
            "It broke.",
            List.of());
    Gate blind = new Gate("monday", 0.1, List.of(), List.of());
    RunResult run =
        SampleTrial.run(
            "n",
            Status.COMPLETE,
            List.of(),
            List.of(),
            List.of(search),
            blind,
            new SampleTrial("a", 1));
    assertThat(cases(run))
        .contains("a | ycsb-a: capacity search 1 | error It broke.")
        .anyMatch(one -> one.startsWith("n | the gate can fail | error"));
    assertThat(TerminalSummary.of(run)).contains("! a (ycsb-a, trial 1): It broke.");
  }

  @Test
  void anyNameLeavesTheFileWellFormed() throws Exception {
    String name = "<é>&\"]]>\033\0\uFFFF";
    assertThat(
            cases(
                SampleTrial.run(
                    name, Status.COMPLETE, List.of(), new SampleTrial(name, 1).unreachable(name))))
        .containsExactly(
            "<é>&\"]]>??? | ycsb-a at 2,000/s: measured | error Trial 1 failed: <é>&\"]]>???.");
  }
}
