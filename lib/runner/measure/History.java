package lib.runner.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.family.BenchmarkFamily;
import lib.family.Family;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Gap;
import lib.results.Run;
import lib.results.Score;
import lib.results.Status;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.plan.Trial;
import lib.stats.Entrant;

/** The runs of a result set so far. All that is decided next follows from them, as on a resume. */
final class History {
  private final Map<Cell, List<Run>> byCell = new HashMap<>();
  private int count;
  private int lastRound;
  private int lastMatch;
  private boolean anyFailed;
  private Duration took = Duration.ZERO;

  void add(Run run) {
    byCell.computeIfAbsent(run.cell(), first -> new ArrayList<>()).add(run);
    count++;
    lastRound = Math.max(lastRound, Objects.requireNonNullElse(run.round(), 0));
    lastMatch = Math.max(lastMatch, Objects.requireNonNullElse(run.pairing().match(), 0));
    anyFailed |= run.status().isFailure();
    took = took.plusMillis(millisOf(run));
  }

  int count() {
    return count;
  }

  int lastRound() {
    return lastRound;
  }

  int lastMatch() {
    return lastMatch;
  }

  boolean anyFailed() {
    return anyFailed;
  }

  boolean anyMeasured() {
    return all().anyMatch(run -> run.status() == Status.OK);
  }

  Stream<Run> all() {
    return byCell.values().stream().flatMap(List::stream);
  }

  /** How long all the processes ran. */
  Duration took() {
    return took;
  }

  boolean played(Trial trial, int round) {
    return runsOf(trial).stream().anyMatch(run -> Objects.equals(run.round(), round));
  }

  /** This counts the rounds in which it failed too. */
  int roundsPlayed(Trial trial) {
    return (int) runsOf(trial).stream().map(Run::round).distinct().count();
  }

  /** Whether it timed out or was skipped: another try would end the same way. */
  boolean isRetired(Trial trial) {
    return has(trial, Status.TIMEOUT) || has(trial, Status.SKIPPED);
  }

  /** Whether more runs could tell more. One invalid run voids a cell. */
  boolean isInPlay(Trial trial) {
    return !trial.runsOnce()
        && has(trial, Status.OK)
        && !has(trial, Status.INVALID)
        && !isRetired(trial);
  }

  /** An entrant for each figure that gets a verdict, by name. Only a JMH benchmark has several. */
  Map<String, Entrant> entrants(Trial trial) {
    if (!(trial.ofCase().family() instanceof BenchmarkFamily family)) {
      return Map.of("", entrant(trial));
    }
    Map<String, Entrant> entrants = new TreeMap<>();
    for (Score score :
        Score.allOf(trial.fork().orElseThrow().benchmark(), runsOf(trial), family.score())) {
      entrants.put(
          score.name(),
          entrant(
              trial,
              runsOf(trial).stream()
                  .flatMap(run -> score.in(run, score.name()).stream())
                  .toList()));
    }
    return entrants;
  }

  Entrant entrant(Trial trial) {
    return entrant(trial, runsOf(trial));
  }

  private static Entrant entrant(Trial trial, List<Run> runs) {
    Family family = trial.ofCase().family();
    Figure figure = trial.ofCase().declared().figure();
    Implementation implementation = trial.implementation();
    return new Entrant(
        new Entrant.Criterion(figure, figure.betterWith(family.metrics()), family.isHazard()),
        Entrant.Tasks.of(
            implementation.program() instanceof Program.Script, implementation.task().osThread()),
        runs);
  }

  /**
   * The trial with passes as short as its first sample allows, which was made at the whole size.
   */
  Trial shortened(Trial trial) {
    return runsOf(trial).stream()
        .flatMap(run -> Stream.ofNullable(run.wallNs()))
        .findFirst()
        .map(trial::shortened)
        .orElse(trial);
  }

  /** What one more run will take. */
  Duration cost(Trial trial) {
    double millis =
        runsOf(trial).stream()
            .filter(run -> run.pairing().tookMs() != null)
            .mapToLong(History::millisOf)
            .average()
            .orElseGet(() -> (double) trial.expectedDuration().toMillis());
    return Duration.ofMillis(Math.round(millis));
  }

  Duration cost(List<Trial> trials) {
    return trials.stream().map(this::cost).reduce(Duration.ZERO, Duration::plus);
  }

  /** How long the run took, with the time for which its turns were put off. */
  private static long millisOf(Run run) {
    double putOff =
        Stream.ofNullable(run.pairing().gaps())
            .flatMap(List::stream)
            .filter(Gap::putOff)
            .mapToDouble(Gap::ms)
            .sum();
    return Objects.requireNonNullElse(run.pairing().tookMs(), 0L) + Math.round(putOff);
  }

  private boolean has(Trial trial, Status status) {
    return runsOf(trial).stream().anyMatch(run -> run.status() == status);
  }

  private List<Run> runsOf(Trial trial) {
    return byCell.getOrDefault(trial.cell(), List.of());
  }
}
