package dev.storebench.engine.ycsb;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.engine.load.Demand;
import dev.storebench.engine.load.Exchange;
import dev.storebench.engine.tally.Ending;
import dev.storebench.results.raw.Outcome;
import dev.storebench.workloads.Cursor;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.YcsbJob;
import dev.storebench.workloads.YcsbValues;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One of YCSB's client threads. */
final class YcsbSender implements Demand.Sender {
  private final YcsbDemand demand;
  private final YcsbJob job;
  private final DataSet data;
  private final Cursor cursor;
  private final YcsbMeter meter;
  private final @Nullable StatusLines status;
  private final List<Operation> operations;
  private final List<String> fields;
  private final Request request;
  private final Exchange exchange;
  private final boolean loads;
  private long dueNanos;
  private long sentNanos;

  YcsbSender(
      YcsbDemand demand,
      YcsbJob job,
      Store store,
      DataSet data,
      Cursor cursor,
      YcsbMeter meter,
      @Nullable StatusLines status) {
    this.demand = demand;
    this.job = job;
    this.data = data;
    this.cursor = cursor;
    this.meter = meter;
    this.status = status;
    Layout layout = job.layout();
    operations = layout.operations().stream().sorted().toList();
    fields = layout.fields();
    request = new Request(layout);
    exchange = new Exchange(store, fields.size(), false);
    loads = job.kind() == YcsbJob.Kind.LOAD;
  }

  @Override
  public int prepare(long index, long due) {
    dueNanos = due;
    if (loads) {
      data.fill(job.part().first() + index, request);
    } else {
      cursor.fill(index, due, request);
    }
    Operation operation = request.operation();
    if (job.integrity() && operation != Operation.SCAN) {
      determineValues();
    } else if (operation.writes()) {
      Fields written = request.writtenFields();
      for (int field = written.from(); field < written.to(); field++) {
        YcsbValues.makePrintable(request.value(field));
      }
    }
    return operations.indexOf(operation);
  }

  @Override
  public int operationAt(long index) {
    return operations.indexOf(cursor.operationAt(index));
  }

  @Override
  public Ending send() {
    if (status != null) {
      sentNanos = demand.nanos();
    }
    Operation operation = request.operation();
    Ending ending = attempt(operation);
    // Counted here, since the loop may end before ended() is called.
    if (loads) {
      ending = persist(ending);
    } else if (!ending.ok()) {
      meter.failed(operation, ending);
    }
    if (status != null) {
      status.count(operation, ending.ok(), demand.nanos() - sentNanos);
    }
    return ending;
  }

  @Override
  public void ended(Ending ending) {
    if (ending.ok() && !loads) {
      cursor.acknowledged();
    }
  }

  /** Those that a read does not send are what its answer is compared with. */
  private void determineValues() {
    String key = request.key().toString();
    int size = (int) job.requests().values().size().mean();
    for (int field = 0; field < fields.size(); field++) {
      request.value(field).set(YcsbValues.determined(key, fields.get(field), size));
    }
  }

  private Ending persist(Ending first) {
    Ending ending = first;
    boolean mayExist = false;
    for (int retry = 0;
        !ending.ok() && retry < job.retries().limit() && !demand.stopped();
        retry++) {
      meter.retried();
      mayExist |= ending.outcome() == Outcome.UNKNOWN;
      LockSupport.parkNanos(job.retries().interval().toNanos());
      ending = attempt(mayExist ? Operation.UPSERT : Operation.INSERT);
    }
    if (ending.ok()) {
      meter.countInsert();
    } else {
      demand.refused(request.key().toString(), ending);
    }
    return ending;
  }

  private Ending attempt(Operation operation) {
    if (operation == Operation.READ_MODIFY_WRITE) {
      return readModifyWrite();
    }
    request.setOperation(operation);
    if (operation != Operation.READ || !job.integrity()) {
      return exchange.perform(request, 0);
    }
    Ending ending = exchange.verify(request);
    meter.verified(ending);
    return ending;
  }

  private Ending readModifyWrite() {
    long startNanos = demand.nanos();
    Ending read = attempt(Operation.READ);
    if (!read.ok()) {
      return read;
    }
    long readNanos = demand.nanos();
    Ending update = attempt(Operation.UPDATE);
    if (update.ok()) {
      long endNanos = demand.nanos();
      boolean paced = demand.paced();
      meter.half(
          Operation.READ, readNanos - startNanos, readNanos - (paced ? dueNanos : startNanos));
      meter.half(Operation.UPDATE, endNanos - readNanos, endNanos - (paced ? dueNanos : readNanos));
      if (status != null) {
        status.time(Operation.READ, readNanos - startNanos);
        status.time(Operation.UPDATE, endNanos - readNanos);
      }
    }
    return update;
  }
}
