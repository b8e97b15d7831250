package lib.runner.measure;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Run;
import lib.results.Status;
import lib.runner.plan.Match;
import lib.runner.plan.Trial;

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
  private final Predicate<Trial> isSafe;

  private final LongSupplier clock;
  private final Set<Cell> checked = new HashSet<>();
  private final Set<Cell> failAnyway = new HashSet<>();

  /** Sets of rivals, each as its cell with no implementation. */
  private final Set<Cell> unbroken = new HashSet<>();

  private long spentNanos;

  private final List<String> notes = new ArrayList<>();

  /** Plays a match as it is given. */
  public interface Matches {
    List<Played> play(Match match) throws IOException, InterruptedException;
  }

  /** The {@code earlier} runs of an interrupted runner show what it had decided. */
  public TurnCheck(
      Matches matches, Predicate<Trial> isSafe, List<Run> earlier, LongSupplier clock) {
    this.matches = matches;
    this.isSafe = isSafe;

    this.clock = clock;
    for (List<Run> match :
        earlier.stream()
            .filter(run -> run.status() == Status.OK)
            .collect(groupingBy(run -> Objects.requireNonNullElse(run.pairing().match(), 0)))
            .values()) {
      if (match.stream().noneMatch(TurnCheck::wasStopped)) {
        unbroken.add(match.getFirst().cell().on(""));
      } else if (match.size() > 1) {
        match.forEach(run -> checked.add(run.cell()));
      }
    }
  }

  /** The time that went into matches which were not kept. */
  public long spentNanos() {
    return spentNanos;
  }

  /** Why the rivals that run unbroken do so. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The match, unbroken if turns were found to change its rivals. */
  public Match asDecided(Match match) {
    return isVouchedFor(match) || !unbroken.contains(rivalsOf(match)) ? match : match.unbroken();
  }

  /** One run of each trial. */
  public List<Played> play(Match match) throws IOException, InterruptedException {
    List<Played> runs = matches.play(match);
    boolean hasRivals = tried(match).count() > 1;
    return hasRivals && !isVouchedFor(match) && needsCheck(runs) ? bothWays(match, runs) : runs;
  }

  private boolean isVouchedFor(Match match) {
    return tried(match).allMatch(isSafe);
  }

  private static Stream<Trial> tried(Match match) {
    return match.trials().stream().filter(trial -> trial.skipReason().isEmpty());
  }

  /** How long a rival waits depends on the order, so a failure may first show in a later match. */
  private boolean needsCheck(List<Played> inTurns) {
    List<Run> runs = inTurns.stream().map(Played::run).toList();
    Predicate<Run> isNews =
        run ->
            run.status().isFailure()
                ? !failAnyway.contains(run.cell())
                : run.status() == Status.OK && !checked.contains(run.cell());
    return runs.stream().anyMatch(TurnCheck::wasStopped) && runs.stream().anyMatch(isNews);
  }

  private List<Played> bothWays(Match match, List<Played> first)
      throws IOException, InterruptedException {
    long began = clock.getAsLong();
    List<Played> inTurns = new ArrayList<>(first);
    List<Played> firstWhole = matches.play(match.unbroken());
    List<Played> whole = new ArrayList<>(firstWhole);
    Set<String> found = differences(match, first, firstWhole);
    for (int tried = 1; tried < TRIES && !found.isEmpty(); tried++) {
      // The order alternates, so that a drifting machine does not show the same difference twice.
      List<Played> stopped;
      List<Played> notStopped;
      if (tried % 2 == 1) {
        notStopped = matches.play(match.unbroken());
        stopped = matches.play(match);
      } else {
        stopped = matches.play(match);
        notStopped = matches.play(match.unbroken());
      }
      found.retainAll(differences(match, stopped, notStopped));
      inTurns.addAll(stopped);
      whole.addAll(notStopped);
    }
    spentNanos += clock.getAsLong() - began;
    if (!found.isEmpty()) {
      unbroken.add(rivalsOf(match));
      notes.add(
          "%s ran unbroken, because a stopped program's clock runs on: in turns, %s"
              .formatted(
                  match.trials().getFirst().labelAmong(match.trials().size()),
                  found.iterator().next()));
      return oneOfEach(whole);
    }
    whole.stream()
        .map(Played::run)
        .filter(run -> run.status().isFailure())
        .forEach(run -> failAnyway.add(run.cell()));
    first.forEach(played -> checked.add(played.run().cell()));
    inTurns.addAll(whole);
    return oneOfEach(inTurns);
  }

  /** Each cell's first run, unless a later one failed: the check must not hide a rare fault. */
  private static List<Played> oneOfEach(List<Played> runs) {
    Map<Cell, Played> kept = new LinkedHashMap<>();
    for (Played played : runs) {
      kept.merge(played.run().cell(), played, (a, b) -> !failed(a) && failed(b) ? b : a);
    }
    return List.copyOf(kept.values());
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
    return run.pairing().slices() != null;
  }

  private static Cell rivalsOf(Match match) {
    return match.trials().getFirst().cell().on("");
  }
}
