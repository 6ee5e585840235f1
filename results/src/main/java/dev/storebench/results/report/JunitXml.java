package dev.storebench.results.report;

import dev.storebench.config.Names;
import dev.storebench.results.folder.NotApplicable;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.RunResult;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * junit.xml: a test for each requirement of each group, and for each check of the gate. What could
 * not be measured is an error.
 */
final class JunitXml {
  /** What XML 1.0 cannot hold, even escaped. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  private enum End {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  /** The first line of the text is the message. */
  private record Case(String subject, String name, End end, String text) {}

  private JunitXml() {}

  static void write(RunResult run, Trials trials, Writer out) throws IOException {
    List<Case> cases = cases(run, trials);
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument();
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", legal(run.name()));
      xml.writeAttribute("tests", String.valueOf(cases.size()));
      xml.writeAttribute("failures", count(cases, End.FAILURE));
      xml.writeAttribute("errors", count(cases, End.ERROR));
      xml.writeAttribute("skipped", count(cases, End.SKIPPED));
      for (Case one : cases) {
        xml.writeCharacters("\n  ");
        write(one, xml);
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    out.write('\n');
  }

  private static List<Case> cases(RunResult run, Trials trials) {
    List<Case> cases = new ArrayList<>();
    Alerts.status(run)
        .ifPresent(text -> cases.add(new Case(run.name(), "the run is complete", End.ERROR, text)));
    for (Group group : trials.groups()) {
      cases.addAll(cases(group, trials));
    }
    for (Capacity search : Alerts.unfinished(run)) {
      String name = search.workload() + ": capacity search " + search.trial();
      cases.add(new Case(search.pair().label(), name, End.ERROR, search.message()));
    }
    for (NotApplicable skipped : run.notApplicable()) {
      cases.add(new Case(skipped.store(), skipped.workload(), End.SKIPPED, skipped.reason()));
    }
    Gate gate = run.gate();
    if (gate != null) {
      GateTable.blind(gate)
          .ifPresent(text -> cases.add(new Case(run.name(), "the gate can fail", End.ERROR, text)));
      for (Gate.Check check : gate.checks()) {
        String name = GateTable.load(check) + ": no regression in " + check.figure();
        cases.add(
            new Case(
                check.pair().label(),
                name,
                check.regressed() ? End.FAILURE : End.PASSED,
                check.message()));
      }
    }
    return cases;
  }

  private static List<Case> cases(Group group, Trials trials) {
    String load = Trials.load(group) + ": ";
    String unsound =
        trials.of(group).stream()
            .filter(trial -> !trial.measured())
            .map(trial -> "Trial " + trial.trial() + " " + Alerts.unsound(trial))
            .collect(Collectors.joining("\n"));
    End otherwise = unsound.isEmpty() ? End.PASSED : End.ERROR;
    List<Case> cases = new ArrayList<>();
    for (String requirement : Alerts.requirements(trials.of(group))) {
      String name = load + "require." + requirement;
      String misses =
          Alerts.misses(requirement, trials.sound(group)).entrySet().stream()
              .map(miss -> "Trial " + miss.getKey() + ": " + miss.getValue())
              .collect(Collectors.joining("\n"));
      cases.add(
          misses.isEmpty()
              ? new Case(group.pair().label(), name, otherwise, unsound)
              : new Case(group.pair().label(), name, End.FAILURE, misses));
    }
    // Without this, a run that requires nothing would have no test, and a failure could hide an
    // error.
    if (cases.stream().noneMatch(one -> one.end() == End.ERROR)
        && (cases.isEmpty() || !unsound.isEmpty())) {
      cases.add(new Case(group.pair().label(), load + "measured", otherwise, unsound));
    }
    return cases;
  }

  private static void write(Case one, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legal(one.subject()));
    xml.writeAttribute("name", legal(one.name()));
    if (one.end() != End.PASSED) {
      xml.writeStartElement(Names.of(one.end()));
      xml.writeAttribute("message", legal(one.text().lines().findFirst().orElse("")));
      xml.writeCharacters(legal(one.text()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String count(List<Case> cases, End end) {
    return String.valueOf(cases.stream().filter(one -> one.end() == end).count());
  }

  private static String legal(String text) {
    return FORBIDDEN.matcher(text).replaceAll("?");
  }
}
