package lib.runner.schedule;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.family.BenchmarkFamily;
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
  private final Map<Cell, Map<String, Entrant>> entrants = new HashMap<>();
  private int count;
  private int lastMatch;

  void add(Run run) {
    byCell.computeIfAbsent(run.cell(), first -> new ArrayList<>()).add(run);
    entrants.remove(run.cell());
    count++;
    lastMatch = Math.max(lastMatch, Objects.requireNonNullElse(run.inMatch().match(), 0));
  }

  int count() {
    return count;
  }

  int lastMatch() {
    return lastMatch;
  }

  Stream<Run> all() {
    return byCell.values().stream().flatMap(List::stream);
  }

  /** How long all the processes ran. */
  Duration took() {
    return Duration.ofMillis(all().mapToLong(History::millisOf).sum());
  }

  int lastRound(Trial trial) {
    return runsOf(trial).stream()
        .mapToInt(run -> Objects.requireNonNullElse(run.round(), 0))
        .max()
        .orElse(0);
  }

  /** This counts the rounds in which it failed too. */
  int roundsPlayed(Trial trial) {
    return (int) runsOf(trial).stream().map(Run::round).distinct().count();
  }

  /** Those that were no first look. */
  int freshRounds(Trial trial) {
    return (int) runsOf(trial).stream().filter(run -> !run.inMatch().firstLook()).count();
  }

  /** Whether it timed out or was skipped: another try would end the same way. */
  boolean isRetired(Trial trial) {
    return has(trial, Status.TIMEOUT) || has(trial, Status.SKIPPED);
  }

  /** Whether more runs could tell more. One invalid run voids a cell. */
  boolean isInPlay(Trial trial) {
    return has(trial, Status.OK) && !has(trial, Status.INVALID) && !isRetired(trial);
  }

  /** An entrant for each figure that gets a verdict, by name. Only a JMH benchmark has several. */
  Map<String, Entrant> entrants(Trial trial) {
    return entrants.computeIfAbsent(
        trial.cell(),
        _ -> {
          if (!(trial.family() instanceof BenchmarkFamily family)) {
            return Map.of("", entrant(trial, runsOf(trial)));
          }
          Map<String, Entrant> byName = new TreeMap<>();
          for (Score score :
              Score.allOf(trial.fork().orElseThrow().benchmark(), runsOf(trial), family.score())) {
            byName.put(
                score.name(),
                entrant(
                    trial,
                    runsOf(trial).stream()
                        .flatMap(run -> score.in(run, score.name()).stream())
                        .toList()));
          }
          return byName;
        });
  }

  private static Entrant entrant(Trial trial, List<Run> runs) {
    Figure figure = trial.ofCase().declared().figure();
    Implementation implementation = trial.implementation();
    return new Entrant(
        new Entrant.Criterion(
            figure, figure.betterWith(trial.family().metrics()), trial.family().isHazard()),
        Entrant.Tasks.of(
            implementation.program() instanceof Program.Script, implementation.task().osThread()),
        runs);
  }

  /** What one more run will take. */
  Duration cost(Trial trial) {
    OptionalDouble millis =
        runsOf(trial).stream()
            .filter(run -> run.inMatch().tookMs() != null)
            .mapToDouble(run -> wholeMillisOf(run, trial))
            .average();
    return millis.isPresent()
        ? Duration.ofMillis(Math.round(millis.getAsDouble()))
        : trial.expectedDuration();
  }

  Duration cost(List<Trial> trials) {
    return Costs.sum(trials, this::cost);
  }

  /** A first look lacks half of the timed length, and about as much again of the warm-up. */
  private static double wholeMillisOf(Run run, Trial trial) {
    return (double) millisOf(run) + (run.inMatch().firstLook() ? trial.pace().measureMs() : 0);
  }

  /** How long the run took, with the time for which its turns were put off. */
  private static long millisOf(Run run) {
    double putOff =
        Stream.ofNullable(run.inMatch().gaps())
            .flatMap(List::stream)
            .filter(Gap::putOff)
            .mapToDouble(Gap::ms)
            .sum();
    return Objects.requireNonNullElse(run.inMatch().tookMs(), 0L) + Math.round(putOff);
  }

  private boolean has(Trial trial, Status status) {
    return runsOf(trial).stream().anyMatch(run -> run.status() == status);
  }

  List<Run> runsOf(Trial trial) {
    return byCell.getOrDefault(trial.cell(), List.of());
  }
}
