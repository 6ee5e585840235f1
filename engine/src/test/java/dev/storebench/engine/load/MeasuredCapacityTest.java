package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scripts.servesAtMost;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.engine.load.ScriptedStore.Script;
import dev.storebench.results.compare.CapacitySearch;
import dev.storebench.results.compare.CapacitySearch.Next;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Capacity.Finding;
import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Capacity searches over the real load loop, on a virtual clock. */
class MeasuredCapacityTest {
  @TempDir Path folder;

  /** The store that one step meets. */
  private interface Stores {
    Script at(Next step, int number);
  }

  @Test
  void storeThatServes5000ASecondHasACapacityWithinATenthOfThat() throws IOException {
    Capacity found = search(50, (step, number) -> servesAtMost(5_000));

    assertThat(found.finding()).isEqualTo(Finding.FOUND);
    assertThat(found.rate()).isBetween(4_500.0, 5_500.0);
    assertThat(found.missedAt() / found.rate()).isBetween(1.001, 1.05);
    assertThat(found.steps()).anyMatch(step -> step.full() && found.rate().equals(step.rate()));
  }

  @Test
  void storeThatTiresIsGivenWhatItHoldsForTheWholeDuration() throws IOException {
    Capacity found = search(100, (step, number) -> servesAtMost(step.full() ? 400 : 600));

    assertThat(found.rate()).isBetween(340.0, 430.0);
  }

  @Test
  void oneHiccupInAShortStepDoesNotLowerTheCapacity() throws IOException {
    Capacity found =
        search(100, (step, number) -> number == 2 ? Scripts.frozen(0.3, 0.5) : servesAtMost(600));

    assertThat(found.steps().get(1).outcome()).isEqualTo(Capacity.Outcome.MISSED);
    assertThat(found.rate()).isBetween(540.0, 660.0);
  }

  @Test
  void storeThatIsSlowerThanTheSloHasNone() throws IOException {
    Capacity found = search(50, (step, number) -> Scripts.takes(0.08));

    assertThat(found.finding()).isEqualTo(Finding.NONE);
    assertThat(found.rate()).isNull();
    assertThat(found.message()).isEqualTo("It missed the SLO even at 10/s.");
  }

  @Test
  void storeThatAnswersNothingEndsTheSearchAtOnce() throws IOException {
    Capacity found =
        search(
            50,
            (step, number) ->
                (clock, request) ->
                    Scripts.takes(0.1).serve(clock, request)
                        && Scripts.REFUSES.serve(clock, request));

    assertThat(found.finding()).isEqualTo(Finding.UNFINISHED);
    assertThat(found.steps()).hasSize(1);
  }

  @Test
  void harnessThatGivesOutFirstYieldsALowerBound() throws IOException {
    Capacity found =
        search(
            50,
            (step, number) -> servesAtMost(600),
            trial ->
                trial.withWarnings(List.of(new TrialResult.Warning("generator-late", "Late."))));

    assertThat(found.finding()).isEqualTo(Finding.AT_LEAST);
    assertThat(found.message()).startsWith("Its capacity is at least");
  }

  private Capacity search(int sloMs, Stores stores) throws IOException {
    return search(sloMs, stores, UnaryOperator.identity());
  }

  private Capacity search(int sloMs, Stores stores, UnaryOperator<TrialResult> seen)
      throws IOException {
    CapacitySearch search = new CapacitySearch(Duration.ofMillis(sloMs));
    for (int number = 1; search.next().isPresent(); number++) {
      assertThat(number).isLessThan(30);
      Next step = search.next().get();
      Scene scene = new Scene(folder);
      scene.rate = step.rate();
      scene.durationS = step.full() ? 3 : 1;
      search.add(seen.apply(scene.play(stores.at(step, number))), step.full());
    }
    return search.result();
  }
}
