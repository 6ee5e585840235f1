package dev.storebench.cli;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.engine.plan.SuiteWorkloads;
import dev.storebench.workloads.Cursor;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.RequestStream;
import dev.storebench.workloads.statements.StatementWorkload;
import dev.storebench.workloads.trace.Trace;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "sample",
    description = "Print a workload's requests as CSV. Starts nothing.",
    modelTransformer = SampleCommand.Flags.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench sample --workload ycsb-d --count 10",
      "  storebench sample --workload profiles.yaml --records 5b --count 1m > requests.csv"
    })
final class SampleCommand implements Runnable {
  /** How many rows go by between checks that someone still reads them. */
  private static final int ROWS_PER_CHECK = 1024;

  @Option(names = "--count", paramLabel = "COUNT", description = "How many. Default: 20.")
  String count = "20";

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description = "Requests a second, for a hot set that moves. Default: 1000.")
  String rate = "1000";

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  SampleCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    long rows = Value.text("count", Place.of("--count"), count).count(0, Long.MAX_VALUE);
    Value pace = Value.text("rate", Place.of("--rate"), rate);
    double perSecond = pace.parse(Units::rate);
    if (perSecond <= 0) {
      throw pace.invalid("it must be above 0");
    }
    SuiteWorkloads workloads =
        new SuiteWorkloads(SuiteFlags.read(command, shell.yaml()), shell.yaml());
    if (workloads.all().size() > 1) {
      throw new InputException(Place.of("--workload"), "sample takes one workload at a time.");
    }
    if (workloads.all().get(0) instanceof Trace trace) {
      workloads.warnings().forEach(shell::warn);
      TraceSample.print(trace, rows, shell.out());
      return;
    }
    if (workloads.all().get(0) instanceof StatementWorkload statements) {
      StatementSample.print(statements, workloads.records(), workloads.seed(), rows, shell.out());
      return;
    }
    PortableWorkload workload = (PortableWorkload) workloads.all().get(0);
    Cursor cursor =
        new RequestStream(
                new DataSet(workload, workloads.records(), workloads.seed()), workloads.seed(), 1)
            .cursor();
    workloads.warnings().forEach(shell::warn);

    PrintWriter out = shell.out();
    Request request = new Request(workload.layout());
    boolean moves = workload.keys().movement() != null;
    out.print("operation,key,fields_read,fields_written,bytes_written,scan_length,time,until");
    out.print(moves ? ",due_s\n" : "\n");
    for (long index = 0; index < rows; index++) {
      if (index % ROWS_PER_CHECK == 0 && out.checkError()) {
        return;
      }
      long dueNanos = Math.round(index * 1e9 / perSecond);
      cursor.fill(index, dueNanos, request);
      cursor.acknowledged();
      out.print(row(request));
      out.print(
          moves
              ? "," + BigDecimal.valueOf(dueNanos, 9).stripTrailingZeros().toPlainString() + "\n"
              : "\n");
    }
  }

  /** Keys are letters and digits, so no cell needs quotes. */
  private static String row(Request request) {
    Operation operation = request.operation();
    boolean record = operation.family() == Operation.Family.RECORDS;
    boolean reads = record && (!operation.writes() || operation == Operation.READ_MODIFY_WRITE);
    Fields written =
        record && operation.writes() && operation != Operation.DELETE
            ? request.writtenFields()
            : new Fields(0, 0);
    long bytes = operation == Operation.APPEND ? request.item().length() : 0;
    for (int field = written.from(); field < written.to(); field++) {
      bytes += request.value(field).length();
    }
    return operation.label()
        + ','
        + request.key()
        + ','
        + (reads ? request.readFields().count() : 0)
        + ','
        + written.count()
        + ','
        + bytes
        + ','
        + (operation == Operation.SCAN || operation == Operation.RANGE ? request.limit() : 0)
        + ','
        + (operation.family() == Operation.Family.SERIES
            ? Instant.ofEpochMilli(request.timeMillis())
            : "")
        + ','
        + (operation == Operation.RANGE ? Instant.ofEpochMilli(request.untilMillis()) : "");
  }

  static final class Flags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      return SuiteFlags.add(command, List.of(SuiteKey.WORKLOAD, SuiteKey.RECORDS, SuiteKey.SEED));
    }
  }
}
