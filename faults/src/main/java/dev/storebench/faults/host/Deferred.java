package dev.storebench.faults.host;

/** A command that will run if storebench dies, or its host is closed, before it is cancelled. */
public final class Deferred {
  private final Keeper keeper;

  Deferred(Keeper keeper) {
    this.keeper = keeper;
  }

  public void cancel() {
    keeper.tell("cancel");
  }
}
