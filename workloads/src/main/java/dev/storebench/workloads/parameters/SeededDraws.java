package dev.storebench.workloads.parameters;

import dev.storebench.workloads.distributions.SplitMix;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each parameter a seed of its own, so that none depends on which others are declared. */
final class SeededDraws implements Draws {
  /** The stream of values that follow another. Those of trials count up from 0. */
  static final long FOLLOWING = -1;

  private final Parameters parameters;
  private final long loaded;
  private final long[] seeds;
  private final Kind.Generator[] generators;

  SeededDraws(Parameters parameters, List<Parameter> bySlot, Setting setting, long seed) {
    this.parameters = parameters;
    loaded = setting.loaded();
    long root = SplitMix.scramble(seed);
    seeds = bySlot.stream().mapToLong(p -> SplitMix.draw(root, Fingerprint.of(p.name()))).toArray();
    generators =
        bySlot.stream().map(p -> p.kind().generator(setting)).toArray(Kind.Generator[]::new);
  }

  @Override
  public Draw loading(String operation, long index, @Nullable String walked) {
    RequestDraw draw = new RequestDraw(this, Fingerprint.of(operation), index, index);
    if (walked != null) {
      draw.fix(reference(walked), index);
    }
    return draw;
  }

  @Override
  public Draw request(int trial, long index) {
    return new RequestDraw(this, trial, index, loaded + index);
  }

  int size() {
    return seeds.length;
  }

  Reference reference(String name) {
    return parameters.reference(name);
  }

  /** Within one stream, no two positions give a parameter the same bits. */
  @Nullable Object make(Parameter parameter, long stream, long position, RequestDraw request) {
    long bits = SplitMix.draw(SplitMix.draw(seeds[parameter.slot()], stream), position);
    return generators[parameter.slot()].make(bits, request);
  }
}
