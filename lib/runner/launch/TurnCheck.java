package lib.runner.launch;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Run;
import lib.results.Status;
import lib.runner.plan.Plan;
import lib.runner.schedule.Match;

/**
 * Plays in turns only where that does not change the answer. A stopped process's clock runs on, so
 * its timers pile up, its rate limits refill and its connections time out. Rivals that nobody has
 * checked are therefore first played both ways.
 */
public final class TurnCheck {
  /** How often a difference must show to be no noise. Each try costs two matches. */
  private static final int TRIES = 3;

  /** By how much turns may move the ratio of two rivals. */
  private static final double RATIO_TOLERANCE = Math.log(1.10);

  /** The same for one rival's own figure, which also moves with the machine's speed. */
  private static final double FIGURE_TOLERANCE = Math.log(1.25);

  private final Matches matches;
  private final Plan plan;

  private final Set<Cell> checked = new HashSet<>();
  private final Set<Cell> failAnyway = new HashSet<>();

  /** Sets of rivals, each as its cell with no implementation. */
  private final Set<Cell> unbroken = new HashSet<>();

  private final List<String> notes = new ArrayList<>();

  /** Plays a match as it is given, which may be one that the check has added. */
  public interface Matches {
    List<Played> play(Match match, boolean isAdded) throws IOException, InterruptedException;
  }

  /** The {@code earlier} runs of an interrupted runner show what it had decided. */
  public TurnCheck(Matches matches, Plan plan, List<Run> earlier) {
    this.matches = matches;
    this.plan = plan;
    for (List<Run> match :
        earlier.stream()
            .filter(run -> run.status() == Status.OK)
            .collect(groupingBy(run -> Objects.requireNonNullElse(run.inMatch().match(), 0)))
            .values()) {
      if (match.stream().noneMatch(TurnCheck::wasStopped)) {
        unbroken.add(match.getFirst().cell().on(""));
      } else if (match.size() > 1 && !match.getFirst().inMatch().firstLook()) {
        match.forEach(run -> checked.add(run.cell()));
      }
    }
  }

  /** Why the rivals that run unbroken do so. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The match, unbroken if turns were found to change its rivals. */
  public Match asDecided(Match match) {
    return unbroken.contains(rivalsOf(match)) && plan.needsTurnCheck(match.trials())
        ? match.unbroken()
        : match;
  }

  /**
   * The runs of one match, and of any further ones that the check played in the chosen way. A first
   * look gives no verdict, so it is checked only if it fails.
   */
  public List<List<Played>> play(Match match, boolean isFirstLook)
      throws IOException, InterruptedException {
    List<Played> runs = matches.play(match, false);
    return plan.needsTurnCheck(match.trials()) && needsCheck(runs, isFirstLook)
        ? bothWays(match, runs)
        : List.of(runs);
  }

  /** How long a rival waits depends on the order, so a failure may first show in a later match. */
  private boolean needsCheck(List<Played> inTurns, boolean isFirstLook) {
    List<Run> runs = inTurns.stream().map(Played::run).toList();
    Predicate<Run> isNews =
        run ->
            run.status().isFailure()
                ? !failAnyway.contains(run.cell())
                : !isFirstLook && run.status() == Status.OK && !checked.contains(run.cell());
    return runs.stream().anyMatch(TurnCheck::wasStopped) && runs.stream().anyMatch(isNews);
  }

  private List<List<Played>> bothWays(Match match, List<Played> first)
      throws IOException, InterruptedException {
    List<List<Played>> inTurns = new ArrayList<>(List.of(first));
    List<List<Played>> whole = new ArrayList<>(List.of(matches.play(match.unbroken(), true)));
    Set<String> found = differences(match, first, whole.getFirst());
    for (int tried = 1; tried < TRIES && !found.isEmpty(); tried++) {
      // The order alternates, so that a drifting machine does not show the same difference twice.
      for (boolean stopped : List.of(tried % 2 == 0, tried % 2 == 1)) {
        (stopped ? inTurns : whole).add(matches.play(stopped ? match : match.unbroken(), true));
      }
      found.retainAll(differences(match, inTurns.getLast(), whole.getLast()));
    }
    if (!found.isEmpty()) {
      unbroken.add(rivalsOf(match));
      notes.add(
          "%s ran unbroken, because a stopped program's clock runs on: in turns, %s"
              .formatted(
                  match.trials().getFirst().labelAmong(match.trials().size()),
                  found.iterator().next()));
      return withFailuresFirst(whole, whole);
    }
    whole.stream()
        .flatMap(List::stream)
        .filter(TurnCheck::failed)
        .forEach(played -> failAnyway.add(played.run().cell()));
    first.forEach(played -> checked.add(played.run().cell()));
    return withFailuresFirst(inTurns, Stream.concat(inTurns.stream(), whole.stream()).toList());
  }

  /** Only the first match is sure to be stored, and the check must not hide a rare fault. */
  private static List<List<Played>> withFailuresFirst(
      List<List<Played>> kept, List<List<Played>> all) {
    Map<Cell, Played> failures = new HashMap<>();
    all.stream()
        .flatMap(List::stream)
        .filter(TurnCheck::failed)
        .forEach(played -> failures.putIfAbsent(played.run().cell(), played));
    return failures.isEmpty()
        ? kept
        : List.of(
            kept.getFirst().stream()
                .map(played -> failures.getOrDefault(played.run().cell(), played))
                .toList());
  }

  /** The differences, failures first. They hold no numbers, so that tries can be compared. */
  private static Set<String> differences(Match match, List<Played> inTurns, List<Played> whole) {
    Figure figure = match.trials().getFirst().ofCase().declared().figure();
    Set<String> found = new LinkedHashSet<>();
    Map<String, Double> effects = new TreeMap<>();
    for (Played stopped : inTurns) {
      Run run = stopped.run();
      for (Played other : whole) {
        if (other.run().cell().equals(run.cell()) && other.run().status() == Status.OK) {
          if (failed(stopped)) {
            found.add(run.cell().impl() + " failed");
          } else if (run.status() == Status.OK) {
            effects.put(run.cell().impl(), Math.log(figure.in(run) / figure.in(other.run())));
          }
        }
      }
    }
    effects.forEach(
        (impl, effect) -> {
          if (Math.abs(effect) > FIGURE_TOLERANCE) {
            found.add("the figure of " + impl + " was too " + (effect > 0 ? "high" : "low"));
          }
        });
    effects.forEach(
        (impl, effect) ->
            effects.forEach(
                (rival, its) -> {
                  if (effect - its > RATIO_TOLERANCE) {
                    found.add("the ratio of " + impl + " to " + rival + " was too high");
                  }
                }));
    return found;
  }

  private static boolean failed(Played played) {
    return played.run().status().isFailure();
  }

  private static boolean wasStopped(Run run) {
    return run.inMatch().slices() != null;
  }

  private static Cell rivalsOf(Match match) {
    return match.trials().getFirst().cell().on("");
  }
}
