package dev.storebench.faults.run;

import dev.storebench.faults.Eventually;
import dev.storebench.faults.plan.Aim;
import dev.storebench.faults.plan.Commands;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.FaultKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Keeps what a runner tells, as lines such as "struck 0 [shell-1]". */
class Heard implements FaultRunner.Listener {
  final List<String> events = new CopyOnWriteArrayList<>();
  final List<String> causes = new CopyOnWriteArrayList<>();
  final Map<String, Duration> times = new ConcurrentHashMap<>();
  final Map<Integer, List<String>> victims = new ConcurrentHashMap<>();

  final Map<Integer, DrillEnd> drills = new ConcurrentHashMap<>();

  static Fault fault(Duration at, FaultKind kind, Aim node, @Nullable Duration lasts) {
    return new Fault(at, kind, node, lasts, null, null, null, null, null, null);
  }

  static Fault fault(Duration at, @Nullable Duration lasts, Commands commands) {
    return new Fault(at, FaultKind.COMMAND, null, lasts, null, null, null, null, commands, null);
  }

  final void await(String event) throws Exception {
    Eventually.holds(event, () -> events.contains(event));
  }

  @Override
  public void struck(int fault, List<String> nodes, long atNanos) {
    victims.put(fault, nodes);
    note("struck " + fault + " " + nodes, atNanos);
  }

  @Override
  public void seen(int fault, long atNanos) {
    note("seen " + fault, atNanos);
  }

  @Override
  public void failed(int fault, String cause) {
    causes.add(cause);
    events.add("failed " + fault);
  }

  @Override
  public void untried(int fault) {
    events.add("untried " + fault);
  }

  @Override
  public void healed(int fault, long atNanos) {
    note("healed " + fault, atNanos);
  }

  @Override
  public void back(int fault, long atNanos) {
    note("back " + fault, atNanos);
  }

  @Override
  public void drilled(int fault, DrillEnd end, long atNanos) {
    drills.put(fault, end);
    note("drilled " + fault, atNanos);
  }

  @Override
  public void inStep(int fault, long atNanos) {
    note("in step " + fault, atNanos);
  }

  @Override
  public void outOfStep(int fault, String sentence) {
    events.add("out of step " + fault);
  }

  private void note(String event, long atNanos) {
    times.put(event, Duration.ofNanos(atNanos));
    events.add(event);
  }
}
