package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scene.nanos;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.load.ScriptedStore.Script;

/** Ways for a scripted store to behave. */
final class Scripts {
  static final Script HEALTHY = takes(0.001);

  static final Script REFUSES =
      (clock, request) -> {
        takes(0.000_01).serve(clock, request);
        throw StoreException.failed("refused", "connection refused", null);
      };

  private Scripts() {}

  static Script takes(double seconds) {
    return (clock, request) -> {
      clock.sleepUntil(clock.nanos() + nanos(seconds));
      return true;
    };
  }

  /** Answers nothing before the time, whatever the time-out, like a driver that overruns it. */
  static Script hangsUntil(double seconds) {
    return (clock, request) -> {
      clock.sleepUntil(nanos(seconds));
      return HEALTHY.serve(clock, request);
    };
  }

  /** Follows the first script for requests sent between the times, and else the second. */
  static Script between(double fromS, double toS, Script inside, Script outside) {
    return (clock, request) ->
        (clock.nanos() >= nanos(fromS) && clock.nanos() < nanos(toS) ? inside : outside)
            .serve(clock, request);
  }

  static Script frozen(double fromS, double toS) {
    return between(fromS, toS, hangsUntil(toS), HEALTHY);
  }

  /** Serves one request at a time, in order of arrival. */
  static Script servesAtMost(double perSecond) {
    long[] freeNanos = {Long.MIN_VALUE};
    return (clock, request) -> {
      freeNanos[0] = Math.max(freeNanos[0], clock.nanos()) + nanos(1 / perSecond);
      clock.sleepUntil(freeNanos[0]);
      return true;
    };
  }
}
