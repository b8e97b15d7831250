package lib.runner.schedule;

import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.results.InMatch;
import lib.results.Run;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Looks;
import org.apache.commons.lang3.ObjectUtils;

/** Says which match is next, until the plan is met. It knows nothing of processes or files. */
public final class Schedule {
  /** How many undecided pairs or cells a note names. The reports show them all. */
  private static final int MOST_NAMED = 2;

  private final Plan plan;
  private final StopRule rule;
  private final List<Trial> searches;
  private final Map<Cell, List<Trial>> rivals;
  private final LongSupplier clock;
  private final History history = new History();
  private final long begun;

  /** What is left of the current round, and the runs and time that are expected from here on. */
  private final Deque<List<Trial>> dealt = new ArrayDeque<>();

  private int runsLeft;
  private Duration timeLeft = Duration.ZERO;

  /** A match, with how many runs are made and are expected in all, and the time that is left. */
  public record Step(Match match, boolean isFirstLook, int done, int total, Duration left) {}

  /** {@code earlier} are the runs that an interrupted runner has made already. */
  public Schedule(Plan plan, List<Run> earlier, LongSupplier clock) {
    this.plan = plan;
    this.rule = StopRule.of(plan);
    this.searches =
        plan.trials().stream()
            .filter(trial -> trial.isSearch() && trial.skipReason().isEmpty())
            .toList();
    this.rivals = plan.trials().stream().collect(groupingBy(trial -> trial.cell().on("")));
    this.clock = clock;
    earlier.forEach(history::add);
    this.begun = clock.getAsLong() - history.took().toNanos();
  }

  /** What to play now. Its runs must be {@link #add}ed before the next is asked for. */
  public Optional<Step> next() {
    while (!dealt.isEmpty()
        || deal(owed())
        || deal(probes())
        || deal(rule.more(history, spent()))) {
      List<Trial> due = dealt.removeFirst();
      Duration left = ObjectUtils.min(timeLeft, budgetLeft().orElse(timeLeft));
      int total = history.count() + Math.max(runsLeft, due.size());
      runsLeft -= due.size();
      timeLeft = timeLeft.minus(costOf(due));
      if (isAffordable(due)) {
        boolean isFirstLook = rule.isFirstLook(due, history);
        List<Trial> trials =
            due.stream()
                .map(trial -> isFirstLook ? trial.paced(trial.pace().shortened()) : trial)
                .toList();
        return Optional.of(new Step(matchOf(trials), isFirstLook, history.count(), total, left));
      }
    }
    return Optional.empty();
  }

  /**
   * A further match of the same rivals, for runs that are made already. Empty if one has its most.
   */
  public Optional<Step> again(Step step) {
    List<Trial> trials = step.match.trials();
    return Optional.of(
            new Step(matchOf(trials), step.isFirstLook, step.done, step.total, step.left))
        .filter(
            _ ->
                trials.stream()
                    .allMatch(trial -> history.roundsPlayed(trial) < rule.mostRuns(trial)));
  }

  /** Records a run of this step, and returns it as it is to be stored. */
  public Run add(Step step, Run made) {
    Trial trial =
        step.match.trials().stream()
            .filter(one -> one.cell().equals(made.cell()))
            .findFirst()
            .orElseThrow();
    Optional<Looks> looks =
        rule.looksOf(trial)
            .filter(_ -> searches.isEmpty() || rivals.containsKey(made.cell().on("")));
    InMatch was = made.inMatch();
    Run run =
        made.placed(
            step.match.round(),
            new InMatch(
                step.match.number(),
                was.slices(),
                looks.map(Looks::first).orElse(null),
                looks.map(Looks::last).orElse(null),
                was.tookMs(),
                null,
                was.gaps(),
                step.isFirstLook));
    history.add(run);
    return run;
  }

  public List<Run> runs() {
    return history.all().toList();
  }

  /** Notes on the cells that got no time, and on the pairs that stayed undecided. */
  public List<String> shortfalls() {
    if (plan.reps().isPresent()) {
      return List.of();
    }
    return Stream.of(
            some(
                "--budget left no time for ",
                plan.noun(),
                direct().filter(trial -> history.roundsPlayed(trial) == 0).map(Trial::label)),
            some(
                "--budget ended the search before ",
                "probe",
                probes().trials().stream().map(Trial::label)),
            some(
                "the runs did not decide ",
                "pair",
                new Pairs(plan, history).open(false).stream().map(Pairs.Open::label)))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The cells whose waits may explain a result. */
  public List<Trial> toExplain() {
    List<Trial> missed =
        searches.stream()
            .flatMap(
                search -> new RateSearch(search, rule.leastRuns(), history).firstFailed().stream())
            .toList();
    return new Unexplained(plan, history).choose(missed);
  }

  /** The trials that are run themselves, as a search is not. */
  private Stream<Trial> direct() {
    return plan.trials().stream()
        .filter(trial -> !trial.isSearch() || trial.skipReason().isPresent());
  }

  /** Those that are furthest from their least runs, so that all cases advance together. */
  private StopRule.Due owed() {
    ToIntFunction<Trial> lacking = trial -> rule.leastRuns(trial) - history.roundsPlayed(trial);
    List<List<Trial>> owed =
        Plan.rivalsAmong(
                direct()
                    .filter(trial -> lacking.applyAsInt(trial) > 0 && !history.isRetired(trial))
                    .toList())
            .stream()
            .filter(this::isAffordable)
            .toList();
    List<Trial> all = owed.stream().flatMap(List::stream).toList();
    int fewest = all.stream().mapToInt(history::roundsPlayed).min().orElse(0);
    Duration later =
        Costs.sum(all, trial -> history.cost(trial).multipliedBy(lacking.applyAsInt(trial) - 1L));
    return new StopRule.Due(
        all.stream().filter(trial -> history.roundsPlayed(trial) == fewest).toList(),
        all.stream().mapToInt(lacking).sum(),
        later.plus(Costs.sum(owed, this::costOf)));
  }

  private StopRule.Due probes() {
    List<Trial> probes =
        searches.stream()
            .flatMap(search -> new RateSearch(search, rule.leastRuns(), history).next().stream())
            .toList();
    return new StopRule.Due(probes, probes.size(), history.cost(probes));
  }

  /** Shuffles its matches, so that heat and drift spread over all cases. False if none has time. */
  private boolean deal(StopRule.Due due) {
    List<List<Trial>> matches = Plan.rivalsAmong(due.trials());
    if (matches.stream().noneMatch(this::isAffordable)) {
      return false;
    }
    Collections.shuffle(matches, Match.randomFor(plan.seed(), -history.lastMatch()));
    dealt.addAll(matches);
    runsLeft = due.runs();
    timeLeft = due.time();
    return true;
  }

  /** Ratios are taken within a round, so rivals share one only if they are to play together. */
  private Match matchOf(List<Trial> trials) {
    Trial first = trials.getFirst();
    List<Trial> kin =
        history.lastRound(first) < rule.leastRuns(first)
            ? trials
            : rivals.getOrDefault(first.cell().on(""), trials);
    int number = history.lastMatch() + 1;
    Random random = Match.randomFor(plan.seed(), number);
    return new Match(
        number,
        1 + kin.stream().mapToInt(history::lastRound).max().orElse(0),
        Match.shuffled(trials, trial -> trial, random),
        plan.turnLengthOf(trials),
        random.nextLong());
  }

  private Duration costOf(List<Trial> trials) {
    if (rule.isFirstLook(trials, history)) {
      return Costs.sum(trials, trial -> trial.paced(trial.pace().shortened()).expectedDuration());
    }
    return history
        .cost(trials)
        .plus(
            history.freshRounds(trials.getFirst()) == 0
                ? Costs.ofCheck(plan, trials)
                : Duration.ZERO);
  }

  /** The very first match is played under any budget. */
  private boolean isAffordable(List<Trial> trials) {
    return history.count() == 0
        || budgetLeft().filter(left -> costOf(trials).compareTo(left) > 0).isEmpty();
  }

  private Optional<Duration> budgetLeft() {
    return plan.timeToMeasure().map(all -> all.minus(spent()));
  }

  private Duration spent() {
    return Duration.ofNanos(clock.getAsLong() - begun);
  }

  private static Optional<String> some(String lead, String noun, Stream<String> all) {
    List<String> labels = all.toList();
    String named = String.join("; ", labels.stream().limit(MOST_NAMED).toList());
    String more =
        labels.size() > MOST_NAMED ? "; and " + (labels.size() - MOST_NAMED) + " more" : "";
    return Optional.of(
            "%s%d %s%s: %s%s"
                .formatted(lead, labels.size(), noun, labels.size() == 1 ? "" : "s", named, more))
        .filter(_ -> !labels.isEmpty());
  }
}
