package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import lib.results.Meta;
import lib.runner.catalog.Program;
import lib.runner.catalog.Workload;
import lib.runner.host.Host;

/** What will be measured, on which CPUs, and in which order. */
public record Plan(
    Profile profile,
    long seed,
    int reps,
    int warmupPasses,
    Duration timeout,
    Host host,
    List<Trial> trials,
    List<String> notes) {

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
    return new Plan(profile, seed, reps, warmupPasses, timeout, host, chosen, notes);
  }

  public Meta.Plan describe() {
    return new Meta.Plan(
        profile.toString(),
        seed,
        reps,
        warmupPasses,
        host.cpus().ids(),
        trials.stream().map(trial -> describe(trial.workload())).distinct().toList(),
        trials.stream()
            .map(Trial::implementation)
            .map(i -> new Meta.ImplInfo(i.name(), i.tier(), i.program().language()))
            .distinct()
            .toList(),
        trials.stream().map(Trial::cell).toList());
  }

  private static Meta.CaseInfo describe(Workload workload) {
    return new Meta.CaseInfo(
        workload.name(),
        workload.familyName(),
        workload.spec().description(),
        workload.spec().group(),
        workload.spec().figure(),
        workload.sent(workload.valuesWith(workload.spec().params())),
        workload.spec().handoffsPerOp() > 0 ? workload.spec().handoffsPerOp() : null);
  }
}
