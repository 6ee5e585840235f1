package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Rows;
import dev.storebench.config.YamlReader;
import dev.storebench.workloads.Mix;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.WorkloadReader;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.Weights;
import dev.storebench.workloads.parameters.Draws;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A workload of the user's own statements. As it is read it has several models; a trial gets it
 * {@link #in} one of them, and only that travels to the trial's JVM.
 */
public final class StatementWorkload implements Workload {
  private static final long serialVersionUID = 1;

  /** The size of the probe's records. That of the user's own is not known. */
  private static final int RECORD_BYTES = 100;

  private final Application application;
  private final @Nullable Model chosen;
  private final List<Loading> everyLoad;
  private final transient ModelReader models;
  private final transient Map<String, Object> tree;

  StatementWorkload(Application application, ModelReader models, Map<String, Object> tree) {
    this(application, models, tree, null);
  }

  private StatementWorkload(
      Application application,
      ModelReader models,
      Map<String, Object> tree,
      @Nullable Model chosen) {
    this.application = application;
    this.models = models;
    this.tree = tree;
    this.chosen = chosen;
    everyLoad = models.everyLoad();
  }

  public Application application() {
    return application;
  }

  public List<String> modelNames() {
    return models.names();
  }

  /** Refuses statements under a key that is none of these languages. */
  public void checkLanguages(Collection<String> known) {
    models.checkLanguages(known);
  }

  /** This workload in one model and language. Empty if the model has nothing in that language. */
  public Optional<StatementWorkload> in(String model, Language language) {
    return models
        .read(model, language)
        .map(read -> new StatementWorkload(application, models, tree, read));
  }

  /** Only of what {@link #in} gave. */
  public Model chosen() {
    return Objects.requireNonNull(chosen);
  }

  /** Its parameters' values, given the answers to the model's queries. */
  public Draws draws(long records, long seed, Map<String, Rows> answers) {
    long loaded = times(everyLoad, records).reduce(records, Math::max);
    return application.parameters().draws(records, loaded, seed, answers);
  }

  /** From a request's number to its place among the {@link #operations()}. */
  public LongToIntFunction mix(long seed, int trial) {
    Weights weights =
        new Weights(application.mix().values().stream().mapToDouble(weight -> weight).toArray());
    long trialSeed = SplitMix.draw(SplitMix.draw(seed, 1), trial);
    return index -> weights.choose(SplitMix.draw(trialSeed, index));
  }

  /** The records that the lost-write probe writes beside the statements. It loads none. */
  public PortableWorkload probed() {
    String text = "{value: {fields: 1, size: " + RECORD_BYTES + "}, mix: {total: 1}}";
    YamlReader yaml = new YamlReader(Map.of());
    return (PortableWorkload)
        new WorkloadReader(yaml).read(yaml.flag("workload", "the probe", text)).workload();
  }

  @Override
  public String name() {
    return application.name();
  }

  @Override
  public Optional<String> model() {
    return Optional.ofNullable(chosen).map(Model::name);
  }

  @Override
  public Layout layout() {
    return new Layout(List.of("field0"), Set.of(), false, application.scope());
  }

  @Override
  public List<NamedOperation> operations() {
    return application.mix().keySet().stream()
        .map(name -> new NamedOperation(name, chosen != null && chosen.script(name).writes()))
        .toList();
  }

  @Override
  public boolean missesExpected() {
    return true;
  }

  @Override
  public Optional<String> whyDataCannotBeShared() {
    return Optional.of("its own statements change it in ways that storebench does not know");
  }

  @Override
  public long recordBytes() {
    return RECORD_BYTES;
  }

  @Override
  public double compressible() {
    return 1;
  }

  @Override
  public long loaded(long records) {
    return chosen == null ? 0 : times(chosen.load(), records).sum();
  }

  @Override
  public String summary() {
    return summary(modelNames());
  }

  /** The same with only these of its models. */
  public String summary(List<String> shown) {
    double total = application.mix().values().stream().mapToDouble(weight -> weight).sum();
    return application.mix().entrySet().stream()
            .map(entry -> Mix.percent(entry.getValue() / total) + " " + entry.getKey())
            .collect(Collectors.joining(", "))
        + (shown.size() == 1 ? "; model " : "; models ")
        + String.join(", ", shown)
        + switch (application.scope()) {
          case EXISTING -> "; reads and writes existing data";
          case EXISTING_READ_ONLY -> "; reads existing data";
          default -> "";
        };
  }

  @Override
  public Map<String, Object> toTree() {
    return tree;
  }

  private LongStream times(List<Loading> load, long records) {
    return load.stream().mapToLong(step -> step.times(application.parameters(), records));
  }
}
