package lib.runner.measure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import lib.family.OpenLoop;
import lib.results.Figure;
import lib.results.Run;
import lib.runner.catalog.Program;
import lib.runner.host.Home;
import lib.runner.plan.Lineup;
import lib.runner.plan.Plan;
import lib.runner.plan.Profile;
import lib.runner.plan.Trial;
import lib.stats.Comparison;
import lib.stats.Judge;
import lib.stats.Load;

/** Chooses the cells whose waits are worth a further run: those with something to explain. */
record Suspects(Plan plan, History history, Home home) {
  /** Each takes a run's time, beyond any budget. */
  private static final int MOST = 12;

  private record Gap(Trial one, Trial other, double size) {}

  /** {@code missed} are the probes just past the answers of searches. */
  List<Trial> choose(List<Trial> missed) {
    if (plan.profile() == Profile.SMOKE) {
      return List.of();
    }
    Stream<Trial> services =
        Stream.concat(missed.stream(), plan.trials().stream()).filter(this::missesUnexplained);
    Stream<Trial> sides =
        gaps().stream()
            .sorted(Comparator.comparingDouble(Gap::size).reversed())
            .flatMap(gap -> Stream.of(gap.one, gap.other));
    return Stream.concat(services, sides)
        .filter(trial -> trial.implementation().program() instanceof Program.Script)
        .distinct()
        .limit(MOST)
        .toList();
  }

  private boolean missesUnexplained(Trial trial) {
    if (!(trial.ofCase().family() instanceof OpenLoop) || !history.isInPlay(trial)) {
      return false;
    }
    List<Run> runs = history.entrant(trial).samples();
    Load load = new Load(runs, trial.work().nanos(Load.TARGET));
    return !load.meets() && load.limit().isNoResource();
  }

  private List<Gap> gaps() {
    Judge judge = Judge.of(plan.gatePct().orElse(Comparison.DEFAULT_THRESHOLD_PCT), List.of(), 0);
    List<Gap> gaps = new ArrayList<>();
    for (List<Trial> rivals :
        Lineup.rivalsAmong(plan.trials().stream().filter(this::isTimed).toList())) {
      for (Trial one : rivals) {
        for (Trial other : rivals.stream().filter(rival -> isAskedAbout(one, rival)).toList()) {
          Judge.Ruling ruling = judge.compare(history.entrant(one), history.entrant(other));
          if (ruling.verdict() == Comparison.Verdict.SLOWER
              || ruling.verdict() == Comparison.Verdict.FASTER) {
            gaps.add(new Gap(one, other, Math.abs(Math.log(ruling.shift().ratio()))));
          }
        }
      }
    }
    return gaps;
  }

  private boolean isTimed(Trial trial) {
    return history.isInPlay(trial)
        && !trial.ofCase().family().isHazard()
        && List.of(Figure.RATE, Figure.LATENCY).contains(trial.ofCase().declared().figure());
  }

  /** A variant and its base, or a user's script and any rival. Ours hold no surprises. */
  private boolean isAskedAbout(Trial one, Trial other) {
    if (one.implementation().change().isPresent()) {
      return other.cell().equals(one.baseCell());
    }
    boolean added = !one.ofCase().family().safeInTurns().isEmpty() && !one.isSafeInTurns(home);
    return !one.equals(other)
        && other.implementation().change().isEmpty()
        && (added || one.implementation().isLaidOver(home));
  }
}
