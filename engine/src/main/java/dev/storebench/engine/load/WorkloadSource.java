package dev.storebench.engine.load;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.RequestBlock;
import dev.storebench.workloads.RequestStream;
import java.util.Optional;
import java.util.Set;

/**
 * A workload's requests.
 *
 * @param keepsData false for a store that cannot be expected to hold the loaded items
 */
public record WorkloadSource(PortableWorkload workload, RequestStream stream, boolean keepsData)
    implements Source {
  @Override
  public Layout layout() {
    return workload.layout();
  }

  @Override
  public Set<Operation> operations() {
    return layout().operations();
  }

  @Override
  public boolean missesExpected() {
    return workload.missesExpected();
  }

  @Override
  public boolean scansFromPrefix() {
    return workload.scanPrefix() != null;
  }

  @Override
  public Optional<RequestBlock> block(int workers) {
    return stream.block(workers);
  }

  @Override
  public Maker maker() {
    var cursor = stream.cursor();
    return new Maker() {
      @Override
      public void fill(long index, long dueNanos, Request request) {
        cursor.fill(index, dueNanos, request);
      }

      @Override
      public Operation operationAt(long index) {
        return cursor.operationAt(index);
      }

      @Override
      public int leastItems() {
        return keepsData ? cursor.leastItems() : 0;
      }

      @Override
      public void acknowledged() {
        cursor.acknowledged();
      }
    };
  }
}
