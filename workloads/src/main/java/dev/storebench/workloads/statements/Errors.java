package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.StoreException;

/** A store's errors, restated for the statement that met them. */
final class Errors {
  private Errors() {}

  static StoreException at(String place, StoreException error) {
    return restated(error, error.mayHaveTakenEffect(), place + ": " + error.getMessage());
  }

  /** A statement's error as that of its whole operation, whose outcome may be another. */
  static StoreException restated(StoreException error, boolean unknown) {
    return restated(error, unknown, error.getMessage());
  }

  /** The statement ran, and its answer is not what the workload takes it for. */
  static StoreException misfit(String message) {
    return StoreException.failed("wrong-answer", message, null);
  }

  private static StoreException restated(StoreException error, boolean unknown, String message) {
    return unknown
        ? StoreException.unknown(error.errorClass(), message, error.getCause())
        : StoreException.failed(error.errorClass(), message, error.getCause());
  }
}
