package dev.storebench.adapters.api;

/** How well a store serves an operation. All but {@link Native} are stated in the report. */
public sealed interface Support {
  /** The store has the operation. */
  record Native() implements Support {}

  /** The adapter builds the operation from others, at the cost described. */
  record Emulated(String how) implements Support {}

  /** The store cannot serve it, so a workload that needs it is not run there. */
  record NotApplicable(String reason) implements Support {}
}
