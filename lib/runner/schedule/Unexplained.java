package lib.runner.schedule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lib.family.OpenLoop;
import lib.results.Figure;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Status;
import lib.runner.catalog.Program;
import lib.runner.plan.Plan;
import lib.runner.plan.Profile;
import lib.runner.plan.Trial;
import lib.stats.Comparison;
import lib.stats.Judge;
import lib.stats.Load;
import lib.stats.Sample;

/** Chooses the cells whose waits are worth a further run: those with something to explain. */
record Unexplained(Plan plan, History history) {
  /** Each takes a run's time, beyond any budget. */
  private static final int MOST = 12;

  /** A side whose threads are all this busy waits for nothing. */
  private static final double BUSY_SHARE = 0.9;

  private record Difference(Trial one, Trial other, double size) {}

  /** {@code missed} are the probes just past the answers of searches. */
  List<Trial> choose(List<Trial> missed) {
    if (plan.profile() == Profile.SMOKE) {
      return List.of();
    }
    Stream<Trial> services =
        Stream.concat(missed.stream(), plan.trials().stream())
            .filter(this::missesWithNothingSaturated);
    Stream<Trial> sides =
        differences().stream()
            .sorted(Comparator.comparingDouble(Difference::size).reversed())
            .flatMap(found -> Stream.of(found.one, found.other));
    return Stream.concat(services, sides)
        .filter(trial -> trial.implementation().program() instanceof Program.Script)
        .distinct()
        .limit(MOST)
        .toList();
  }

  private boolean missesWithNothingSaturated(Trial trial) {
    if (!(trial.family() instanceof OpenLoop) || !history.isInPlay(trial)) {
      return false;
    }
    Load load = new Load(samplesOf(trial), trial.work().nanos(Load.TARGET));
    return !load.meets() && load.limit().isNoResource();
  }

  private List<Difference> differences() {
    Pairs pairs = new Pairs(plan, history);
    Judge judge = pairs.judge(false);
    List<Difference> found = new ArrayList<>();
    for (List<Trial> rivals :
        Plan.rivalsAmong(plan.trials().stream().filter(this::isTimed).toList())) {
      for (Trial one : rivals) {
        for (Trial other :
            rivals.stream()
                .filter(rival -> isAskedAbout(one, rival) && (mayWait(one) || mayWait(rival)))
                .toList()) {
          pairs.of(one, other).stream()
              .map(pair -> judge.compare(pair.cell(), pair.base()))
              .filter(
                  ruling ->
                      ruling.verdict() == Comparison.Verdict.SLOWER
                          || ruling.verdict() == Comparison.Verdict.FASTER)
              .forEach(
                  ruling ->
                      found.add(
                          new Difference(one, other, Math.abs(Math.log(ruling.shift().ratio())))));
        }
      }
    }
    return found;
  }

  private boolean isTimed(Trial trial) {
    return history.isInPlay(trial)
        && !trial.family().isHazard()
        && List.of(Figure.RATE, Figure.LATENCY).contains(trial.ofCase().declared().figure());
  }

  /** A variant and its base, or a user's script and any rival. Shipped scripts are not recorded. */
  private boolean isAskedAbout(Trial one, Trial other) {
    return one.implementation().change().isPresent()
        ? other.cell().equals(one.baseCell())
        : !one.equals(other)
            && other.implementation().change().isEmpty()
            && !plan.trusted().contains(one.implementation());
  }

  /** Only a benchmark says how many threads it has. */
  private boolean mayWait(Trial trial) {
    double cores = Sample.of(samplesOf(trial), Unexplained::coresOf).median();
    return trial
        .fork()
        .filter(fork -> cores >= BUSY_SHARE * fork.benchmark().threadsOn(trial.threads()))
        .isEmpty();
  }

  private static double coresOf(Run run) {
    Reading reading = Objects.requireNonNull(run.reading());
    return Stream.of(reading.cpuUserS(), reading.cpuSysS())
            .filter(Objects::nonNull)
            .mapToDouble(seconds -> seconds * 1e9)
            .sum()
        / Objects.requireNonNull(run.wallNs());
  }

  private List<Run> samplesOf(Trial trial) {
    return history.runsOf(trial).stream().filter(run -> run.status() == Status.OK).toList();
  }
}
