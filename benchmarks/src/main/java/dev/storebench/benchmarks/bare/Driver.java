package dev.storebench.benchmarks.bare;

/** An open store, with none of storebench between its caller and the driver. */
public interface Driver {
  /** One thread's calls. Each says whether the record was there. */
  interface Calls {
    /** Takes all fields out of the driver's answer. */
    boolean read(Call call) throws Exception;

    boolean update(Call call) throws Exception;
  }

  Calls connect() throws Exception;

  void close() throws Exception;
}
