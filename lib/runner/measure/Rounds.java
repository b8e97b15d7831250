package lib.runner.measure;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import lib.results.Cell;
import lib.results.Run;
import lib.runner.host.Home;
import lib.runner.plan.Lineup;
import lib.runner.plan.Match;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Shift;
import org.apache.commons.lang3.ObjectUtils;

/** Says which match is next, until the plan is met. It knows nothing of processes or files. */
public final class Rounds {
  /** How many undecided pairs or cells a note names. The reports show them all. */
  private static final int MOST_NAMED = 2;

  private final Plan plan;
  private final List<Trial> searches;

  private final Progress progress;
  private final LongSupplier clock;
  private final History history = new History();
  private final long begun;

  /** What is left of the current round, and the runs and time that are expected from here on. */
  private final Deque<Match> dealt = new ArrayDeque<>();

  private int runsLeft;
  private Duration timeLeft = Duration.ZERO;
  private int fixedRoundsDealt;

  /** {@code earlier} are the runs that an interrupted runner has made already. */
  public Rounds(Plan plan, List<Run> earlier, Progress progress, LongSupplier clock) {
    Map<Boolean, List<Trial>> trials =
        plan.trials().stream()
            .collect(
                Collectors.partitioningBy(
                    trial -> trial.isSearch() && trial.skipReason().isEmpty()));
    this.plan = plan.withTrials(trials.getOrDefault(false, List.of()));
    this.searches = trials.getOrDefault(true, List.of());

    this.progress = progress;
    this.clock = clock;
    earlier.forEach(history::add);
    this.begun = clock.getAsLong() - history.took().toNanos();
  }

  /** The match to play now. Its runs must be {@link #add}ed before the next is asked for. */
  public Optional<Match> next() throws InterruptedException {
    while (!dealt.isEmpty() || dealRound()) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Match match = dealt.removeFirst();
      boolean affordable = isAffordable(match);
      if (affordable) {
        Duration expected = timeLeft.plus(sweepLeft());
        Duration shown = ObjectUtils.min(expected, budgetLeft().orElse(expected));
        progress.starting(history.count(), history.count() + runsLeft, shown, match.label());
      }
      runsLeft -= match.trials().size();
      timeLeft = timeLeft.minus(history.cost(match.trials()));
      if (affordable) {
        return Optional.of(match);
      }
    }
    progress.clear();
    return Optional.empty();
  }

  public void add(Run run) {
    history.add(run);
  }

  /** How many runs the result set has. */
  public int count() {
    return history.count();
  }

  public boolean anyMeasured() {
    return history.anyMeasured();
  }

  public boolean anyFailed() {
    return history.anyFailed();
  }

  /** The cells on fewer threads for which there was no time. They leave the stored plan. */
  public Set<Cell> notSwept() {
    return plan.trials().stream()
        .filter(this::awaitsSweep)
        .map(Trial::cell)
        .collect(Collectors.toSet());
  }

  /** Notes on the cells that got no time, and on the pairs that stayed undecided. */
  public List<String> shortfalls() {
    if (!plan.effort().stopsEarly()) {
      return List.of();
    }
    List<String> notes = new ArrayList<>();
    List<String> unmeasured =
        plan.trials().stream()
            .filter(trial -> history.roundsPlayed(trial) == 0 && !trial.ifTimeAllows())
            .map(Trial::label)
            .toList();
    if (!unmeasured.isEmpty()) {
      notes.add(
          "--budget left no time for "
              + some(unmeasured, plan.suite().isPresent() ? "benchmark" : "cell"));
    }
    int notSwept = notSwept().size();
    if (notSwept > 0) {
      notes.add(
          "there was no time for %d cells on fewer threads; --threads or a longer --budget measures them"
              .formatted(notSwept));
    }
    List<String> unprobed = probes().stream().map(Trial::label).toList();
    if (!unprobed.isEmpty()) {
      notes.add("--budget ended the search before " + some(unprobed, "probe"));
    }
    List<String> undecided =
        OpenPair.undecided(plan, history).stream().map(OpenPair::label).toList();
    if (!undecided.isEmpty()) {
      notes.add("the runs did not decide " + some(undecided, "pair"));
    }
    return notes;
  }

  /** The cells whose waits may explain a result. */
  public List<Trial> suspects(Home home) {
    List<Trial> missed =
        Search.among(searches, plan, history).stream()
            .flatMap(
                one -> one.firstFailed().stream().flatMap(value -> one.trialsAt(value).stream()))
            .toList();
    return new Suspects(plan, history, home).choose(missed);
  }

  private List<Trial> probes() {
    return Search.among(searches, plan, history).stream()
        .flatMap(one -> one.next().stream())
        .distinct()
        .toList();
  }

  /** First the rounds that every cell gets, then probes, the thread sweep, and the close pairs. */
  private boolean dealRound() {
    int reps = plan.effort().reps();
    while (fixedRoundsDealt < reps) {
      int round = ++fixedRoundsDealt;
      List<Trial> later = owedIn(reps);
      int laterRounds = reps - round;
      if (deal(
          round,
          owedIn(round),
          later.size() * laterRounds,
          history.cost(later).multipliedBy(laterRounds))) {
        return true;
      }
    }
    if (deal(history.lastRound() + 1, probes(), 0, Duration.ZERO)) {
      return true;
    }
    if (!plan.effort().stopsEarly()) {
      return false;
    }
    Duration left = plan.timeLimit(Duration.ZERO).minus(spent());
    if (deal(history.lastRound() + 1, ThreadSweep.next(plan, history, left), 0, Duration.ZERO)) {
      return true;
    }
    Allotment allotment = new Allotment(plan, history, spent());
    List<Trial> due = allotment.due();
    return deal(
        Math.max(history.lastRound(), reps) + 1,
        due,
        allotment.runs() - due.size(),
        allotment.time().minus(history.cost(due)));
  }

  private List<Trial> owedIn(int round) {
    return plan.trials().stream()
        .filter(trial -> !trial.ifTimeAllows() && (round == 1 || !trial.runsOnce()))
        .filter(trial -> !history.played(trial, round) && !history.isRetired(trial))
        .toList();
  }

  /** False if there is no time for any match of the round. */
  private boolean deal(int round, List<Trial> due, int laterRuns, Duration laterTime) {
    List<Trial> shortened = due.stream().map(history::shortened).toList();
    List<Match> matches = new Lineup(plan).of(round, shortened, history.lastMatch() + 1);
    if (matches.stream().noneMatch(this::isAffordable)) {
      return false;
    }
    List<Trial> entered = matches.stream().flatMap(match -> match.trials().stream()).toList();
    dealt.addAll(matches);
    runsLeft = laterRuns + entered.size();
    timeLeft = laterTime.plus(history.cost(entered));
    return true;
  }

  /** The very first match is played under any budget. */
  private boolean isAffordable(Match match) {
    Duration cost = history.cost(match.trials());
    return history.count() == 0 || budgetLeft().filter(left -> cost.compareTo(left) > 0).isEmpty();
  }

  /** How much of the time after {@code timeLeft} the thread sweep will take. */
  private Duration sweepLeft() {
    List<Trial> unplayed = plan.trials().stream().filter(this::awaitsSweep).toList();
    Duration spare = plan.timeLimit(Duration.ZERO).minus(spent()).minus(timeLeft);
    Duration wanted = history.cost(unplayed).multipliedBy(Shift.LEAST_MATCHES);
    return ObjectUtils.max(Duration.ZERO, ObjectUtils.min(spare, wanted));
  }

  private boolean awaitsSweep(Trial trial) {
    return trial.ifTimeAllows() && history.roundsPlayed(trial) == 0;
  }

  private Optional<Duration> budgetLeft() {
    return plan.effort().budget().map(all -> all.minus(spent()));
  }

  private Duration spent() {
    return Duration.ofNanos(clock.getAsLong() - begun);
  }

  private static String some(List<String> labels, String noun) {
    String named = String.join("; ", labels.stream().limit(MOST_NAMED).toList());
    String more =
        labels.size() > MOST_NAMED ? "; and " + (labels.size() - MOST_NAMED) + " more" : "";
    return "%d %s%s: %s%s"
        .formatted(labels.size(), noun, labels.size() == 1 ? "" : "s", named, more);
  }
}
