package lib.runner.schedule;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lib.results.BadInput;
import lib.results.Meta;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Judge;
import lib.stats.Looks;
import lib.stats.Sample;
import lib.stats.Screen;

/**
 * For a budget that cannot give every variant a verdict. All get a short first look, and the time
 * that is left goes to fresh matches: first of those that look worst, and then of the others.
 */
final class Screening extends StopRule {
  private static final int MOST_FIRST_LOOKS = 2;
  private static final int MOST_NAMED = 3;

  /** The share of a shard's budget that its first look should take at most. */
  private static final double ROOM_FOR_FIRST_LOOKS = 0.6;

  /** {@code suspect} ones come first, by their loss. */
  private record Open(List<Trial> rivals, double loss, boolean suspect, int fresh) {}

  /** Whether the match that {@link #more} last chose is a second look. */
  private boolean looksAgain;

  Screening(Plan plan) {
    super(plan);
  }

  @Override
  public int leastRuns() {
    return 1;
  }

  @Override
  public int mostRuns(Trial trial) {
    return isJudged(trial) ? MOST_RUNS_FOR_A_VERDICT + MOST_FIRST_LOOKS : 1;
  }

  @Override
  Optional<Looks> looksOf(Trial trial) {
    return Optional.of(
        isJudged(trial)
            ? new Looks(Sample.LEAST_FOR_INTERVAL, MOST_RUNS_FOR_A_VERDICT)
            : new Looks(1, 1));
  }

  @Override
  boolean isFirstLook(List<Trial> rivals, History history) {
    return rivals.stream().anyMatch(this::isJudged)
        && (looksAgain || history.roundsPlayed(rivals.getFirst()) == 0);
  }

  @Override
  Due more(History history, Duration spent) {
    Duration left = plan.timeToMeasure().orElseThrow().minus(spent);
    List<Open> open = open(history);
    Duration forSuspects =
        Costs.sum(open.stream().filter(Open::suspect).toList(), one -> toConfirm(one, history));
    for (Open one : open) {
      boolean mayLookAgain =
          one.fresh == 0 && history.roundsPlayed(one.rivals.getFirst()) < MOST_FIRST_LOOKS;
      boolean canConfirm = toConfirm(one, history).compareTo(left) <= 0;
      // A second look is cheaper than finding a suspect innocent.
      looksAgain =
          mayLookAgain && (!canConfirm || (one.suspect && forSuspects.compareTo(left) > 0));
      if (looksAgain ? history.cost(one.rivals).compareTo(left) <= 0 : canConfirm) {
        return new Due(one.rivals, one.rivals.size(), left);
      }
    }
    // The estimates may be too high, so what time is left is not wasted.
    looksAgain = false;
    return open.stream()
        .filter(one -> history.cost(one.rivals).compareTo(left) <= 0)
        .findFirst()
        .map(one -> new Due(one.rivals, one.rivals.size(), left))
        .orElse(Due.NONE);
  }

  /**
   * Those that more matches could decide. After the suspects, one that was begun is finished first.
   */
  private List<Open> open(History history) {
    Pairs pairs = new Pairs(plan, history);
    Judge judge = pairs.judge(true);
    Screen screen = new Screen(pairs.ofVariants(plan.trials()), plan.thresholdPct());
    List<Open> open = new ArrayList<>();
    for (List<Trial> rivals :
        Plan.rivalsAmong(
            plan.trials().stream()
                .filter(trial -> isJudged(trial) && history.isInPlay(trial))
                .toList())) {
      int fresh = history.freshRounds(rivals.getFirst());
      int room = MOST_RUNS_FOR_A_VERDICT - fresh;
      pairs.ofVariants(rivals).stream()
          .filter(
              pair ->
                  room > 0
                      && (pair.isScreened()
                          || Pairs.moreMatches(judge.compare(pair.cell(), pair.base()))
                              .filter(more -> more <= room)
                              .isPresent()))
          .map(pair -> new Open(rivals, Screen.lossOf(pair), screen.isSuspect(pair), fresh))
          .max(Comparator.comparingDouble(Open::loss))
          .ifPresent(open::add);
    }
    open.sort(
        Comparator.comparing(Open::suspect)
            .thenComparingInt(
                one -> one.suspect || one.fresh >= Sample.LEAST_FOR_INTERVAL ? 0 : one.fresh)
            .thenComparingDouble(Open::loss)
            .reversed());
    return open;
  }

  private Duration toConfirm(Open one, History history) {
    Duration check = one.fresh == 0 ? Costs.ofCheck(plan, one.rivals) : Duration.ZERO;
    return history
        .cost(one.rivals)
        .multipliedBy(Math.max(1, Sample.LEAST_FOR_INTERVAL - one.fresh))
        .plus(check);
  }

  private static Duration firstLookAt(List<Trial> rivals) {
    return Costs.sum(rivals, trial -> trial.paced(trial.pace().shortened()).expectedDuration());
  }

  @Override
  public String describe() {
    return "a first look at each, in about %s, then more runs of those that look worse: at most %s"
        .formatted(
            Costs.roughly(firstLookAt(plan.trials())), Costs.roughly(plan.budget().orElseThrow()));
  }

  @Override
  public void requireTime() {
    Duration time = plan.timeToMeasure().orElseThrow();
    Duration needed = firstLookAt(plan.trials());
    if (plan.gatePct().isEmpty() || needed.compareTo(time) <= 0) {
      return;
    }
    List<List<Trial>> cheapestFirst =
        Plan.rivalsAmong(plan.trials()).stream()
            .sorted(Comparator.comparing(Screening::firstLookAt))
            .toList();
    int fitting = 0;
    for (Duration left = time;
        !left.minus(firstLookAt(cheapestFirst.get(fitting))).isNegative();
        fitting++) {
      left = left.minus(firstLookAt(cheapestFirst.get(fitting)));
    }
    String costly =
        Plan.grouped(plan.trials(), trial -> trial.ofCase().name()).stream()
            .sorted(Comparator.comparing(Screening::firstLookAt).reversed())
            .limit(MOST_NAMED)
            .map(
                ofCase ->
                    ofCase.getFirst().ofCase().name()
                        + " ("
                        + Costs.roughly(firstLookAt(ofCase))
                        + ")")
            .collect(joining(", "));
    Duration budget = plan.budget().orElseThrow();
    // Tracing is shared among shards too.
    double shards =
        Math.ceil(
            (double) needed.plus(budget.minus(time)).toMillis()
                / (ROOM_FOR_FIRST_LOOKS * (double) budget.toMillis()));
    throw new BadInput(
        "--budget is too small for a first look, which takes about %s: it has room for %d of %d. The most costly are %s. Give it more time, measure less, or use %.0f shards with this budget"
            .formatted(
                Costs.roughly(needed),
                fitting,
                cheapestFirst.size(),
                costly,
                shards * plan.shard().map(Meta.Shard::count).orElse(1)));
  }
}
