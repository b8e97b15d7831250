package lib.runner.measure;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import lib.results.Better;
import lib.results.Figure;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.plan.Works;
import lib.stats.Lead;
import lib.stats.Sample;
import lib.stats.Shift;

/** Looks for the work, in nanoseconds, up to which one of two rivals keeps a large lead. */
final class WorkSearch extends Search {
  /**
   * All searches keep to these, so that they share their rival's runs. Finer steps would take
   * longer, and noise makes the answer's range wider than a step anyway.
   */
  private static final NavigableSet<Long> STEPS =
      new TreeSet<>(
          List.of(50L, 100L, 200L, 500L, 1000L, 2000L, 5000L, 10_000L, 20_000L, 50_000L, 100_000L));

  private static final int STRIDE = 3;

  private final Trial search;
  private final Trial rival;
  private final Plan plan;
  private final History history;
  private final NavigableSet<Long> tried = new TreeSet<>(STEPS);

  WorkSearch(Trial search, Trial rival, Plan plan, History history) {
    this.search = search;
    this.rival = rival;
    this.plan = plan;
    this.history = history;
    tried.removeIf(work -> history.roundsPlayed(at(search, work)) == 0);
  }

  @Override
  NavigableSet<Long> tried() {
    return tried;
  }

  /** None once either side has failed, as it would with any work. */
  @Override
  List<Trial> trialsAt(long work) {
    boolean broken =
        tried.stream().anyMatch(one -> !both(one).stream().allMatch(history::isInPlay));
    return broken ? List.of() : both(work);
  }

  @Override
  long first() {
    return Works.FIRST_NANOS;
  }

  @Override
  Optional<Long> above(long held) {
    return beyond(held).or(() -> Optional.of(held).filter(this::needsRuns));
  }

  @Override
  Optional<Long> below(long failed) {
    return Optional.ofNullable(STEPS.floor(failed / STRIDE))
        .or(() -> Optional.of(failed).filter(this::needsRuns))
        .or(() -> tried.stream().filter(this::surelyFails).findFirst().filter(this::needsRuns))
        .or(() -> further(failed));
  }

  @Override
  Optional<Long> between(long held, long failed) {
    List<Long> inside = List.copyOf(STEPS.subSet(held, false, failed, false));
    return inside.isEmpty() ? Optional.empty() : Optional.of(inside.get(inside.size() / 2));
  }

  @Override
  boolean holds(long work) {
    return leadAt(work).seemsLarge();
  }

  @Override
  boolean surelyHolds(long work) {
    return needsRuns(work) ? holds(work) : leadAt(work).isSurelyLarge();
  }

  @Override
  boolean surelyFails(long work) {
    return needsRuns(work) ? !holds(work) : leadAt(work).isSurelySmall();
  }

  @Override
  boolean lacksRuns(long work, int wanted) {
    return history.roundsPlayed(at(search, work)) < wanted;
  }

  @Override
  int runsAt(long work, boolean failedFirst) {
    return plan.effort().stopsEarly() ? Sample.LEAST_FOR_INTERVAL : plan.effort().reps();
  }

  /** The lead may only have changed sides here, or may not yet be shown to be small anywhere. */
  @Override
  Optional<Long> further(long failed) {
    boolean canBeSure = runsAt(failed, false) >= Sample.LEAST_FOR_INTERVAL;
    boolean shown = !canBeSure || tried.tailSet(failed).stream().anyMatch(this::surelyFails);
    return shown && tried.last() >= STRIDE * failed ? Optional.empty() : beyond(tried.last());
  }

  private static Optional<Long> beyond(long work) {
    return Optional.ofNullable(STEPS.ceiling(Math.min(STRIDE * work, STEPS.last())))
        .filter(next -> next > work);
  }

  private boolean needsRuns(long work) {
    return lacksRuns(work, runsAt(work, false));
  }

  private Lead leadAt(long work) {
    return new Lead(Shift.of(rates(search, work), rates(rival, work), Better.HIGHER));
  }

  private Sample rates(Trial side, long work) {
    return history.entrant(at(side, work)).sample(Figure.RATE);
  }

  private List<Trial> both(long work) {
    return List.of(at(search, work), at(rival, work));
  }

  private Trial at(Trial side, long work) {
    return Works.at(side, work, plan.stepNanos().orElseThrow());
  }
}
