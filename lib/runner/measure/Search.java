package lib.runner.measure;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import lib.runner.plan.Plan;
import lib.runner.plan.Rates;
import lib.runner.plan.Trial;
import lib.runner.plan.Works;

/**
 * Looks for the value of a parameter up to which something holds. It brackets that value, halves
 * the bracket, and repeats the runs around the answer. Each probe is a cell of its own, and the
 * next follows from the runs so far, as on a resume.
 */
abstract sealed class Search permits RateSearch, WorkSearch {
  /** The searches among these trials, all of which have a parameter at {@code auto}. */
  static List<Search> among(List<Trial> trials, Plan plan, History history) {
    return trials.stream()
        .<Search>flatMap(
            trial ->
                Rates.isSearch(trial)
                    ? Stream.of(new RateSearch(trial, plan, history))
                    : Works.rivalOf(trial, trials, plan).stream()
                        .map(rival -> new WorkSearch(trial, rival, plan, history)))
        .toList();
  }

  /** The runs to make next, or none if the search is over. */
  final List<Trial> next() {
    return nextValue().map(this::trialsAt).orElse(List.of());
  }

  /** The lowest value above the answer that was tried. */
  final Optional<Long> firstFailed() {
    return Optional.ofNullable(tried().higher(highestHeld()));
  }

  abstract NavigableSet<Long> tried();

  abstract List<Trial> trialsAt(long value);

  abstract long first();

  /** What to try beyond the highest value, at which it held. Empty at the limit. */
  abstract Optional<Long> above(long held);

  /** What to try if it has held nowhere. Empty if there is no use in going on. */
  abstract Optional<Long> below(long failed);

  /** Empty if the two are close enough. */
  abstract Optional<Long> between(long held, long failed);

  abstract boolean holds(long value);

  /** Whether its runs leave no doubt, or are still too few to tell. */
  abstract boolean surelyHolds(long value);

  abstract boolean surelyFails(long value);

  abstract boolean lacksRuns(long value, int wanted);

  /** How many runs a value gets that the answer rests on. */
  abstract int runsAt(long value, boolean failedFirst);

  /** What else to try, once the answer and the ends of its range have their runs. */
  Optional<Long> further(long failed) {
    return Optional.empty();
  }

  private long highestHeld() {
    return tried().descendingSet().stream().filter(this::holds).findFirst().orElse(0L);
  }

  private Optional<Long> nextValue() {
    if (tried().isEmpty()) {
      return Optional.of(first());
    }
    long held = highestHeld();
    Long failed = tried().higher(held);
    if (failed == null) {
      return above(held);
    } else if (lacksRuns(failed, 1)) {
      return Optional.of(failed);
    } else if (held == 0) {
      return below(failed);
    }
    return between(held, failed)
        .or(() -> Optional.of(failed).filter(value -> lacksRuns(value, runsAt(value, true))))
        .or(() -> aroundAnswer(held, failed))
        .or(() -> further(failed));
  }

  /** The answer, and the two ends of its range. */
  private Optional<Long> aroundAnswer(long held, long failed) {
    return Stream.of(
            Optional.of(held),
            firstAmong(tried().headSet(held, true).descendingSet(), this::surelyHolds),
            firstAmong(tried().tailSet(failed, true), this::surelyFails))
        .flatMap(Optional::stream)
        .filter(value -> lacksRuns(value, runsAt(value, false)))
        .findFirst();
  }

  private static Optional<Long> firstAmong(NavigableSet<Long> values, LongPredicate test) {
    return values.stream().filter(test::test).findFirst();
  }
}
