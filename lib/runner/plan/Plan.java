package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import lib.results.Meta;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Host;

/**
 * What will be measured, on which CPUs, and in which order.
 *
 * @param gatePct by how much a variant may be worse than its base, if there is a gate
 * @param stepNanos what a step of splitmix64 takes, if a family asked
 */
public record Plan(
    Profile profile,
    long seed,
    int reps,
    int warmupPasses,
    Duration timeout,
    Host host,
    List<Trial> trials,
    List<String> notes,
    Optional<Double> gatePct,
    Optional<Double> stepNanos) {

  /** One run of a trial. Rounds count from 1. */
  public record Step(int round, Trial trial) {}

  /** Each round has every trial once, shuffled, so that heat and drift spread over all of them. */
  public List<Step> schedule() {
    Random random = new Random(seed);
    List<Step> steps = new ArrayList<>();
    for (int round = 1; round <= reps; round++) {
      List<Trial> order = new ArrayList<>(trials);
      Collections.shuffle(order, random);
      for (Trial trial : order) {
        steps.add(new Step(round, trial));
      }
    }
    return steps;
  }

  public List<Program> programs() {
    return Trial.programsOf(trials);
  }

  public Duration expectedDuration() {
    Duration round =
        trials.stream().map(Trial::expectedDuration).reduce(Duration.ZERO, Duration::plus);
    return round.multipliedBy(reps);
  }

  public Plan withTrials(List<Trial> chosen) {
    return new Plan(
        profile, seed, reps, warmupPasses, timeout, host, chosen, notes, gatePct, stepNanos);
  }

  /** {@code shareable} takes what is private out of the flags that a user gave. */
  public Meta.Plan describe(UnaryOperator<String> shareable) {
    return new Meta.Plan(
        profile.toString(),
        seed,
        reps,
        warmupPasses,
        host.cpus().ids(),
        trials.stream().map(trial -> describe(trial.workload())).distinct().toList(),
        trials.stream()
            .map(Trial::implementation)
            .map(implementation -> describe(implementation, shareable))
            .distinct()
            .toList(),
        trials.stream().map(Trial::cell).toList(),
        gatePct.orElse(null),
        stepNanos.orElse(null));
  }

  private static Meta.ImplInfo describe(Implementation impl, UnaryOperator<String> shareable) {
    Meta.Variant variant =
        impl.change()
            .map(
                c ->
                    new Meta.Variant(
                        impl.base().orElseThrow(), c.flag(), shareable.apply(c.text())))
            .orElse(null);
    return new Meta.ImplInfo(impl.name(), impl.tier(), impl.program().language(), variant);
  }

  private static Meta.CaseInfo describe(FamilyCase workload) {
    return new Meta.CaseInfo(
        workload.name(),
        workload.familyName(),
        workload.spec().description(),
        workload.spec().group(),
        workload.spec().figure(),
        workload.sent(workload.valuesWith(workload.spec().params())),
        workload.spec().handoffsPerOp() > 0 ? workload.spec().handoffsPerOp() : null,
        workload.family().metrics());
  }
}
