package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.runner.host.Limits;

/** Deals the trials of a round into matches, in an order that follows from the plan's seed. */
public record Lineup(Plan plan) {
  /** The share of the available memory and threads that a match may hold. The rest is slack. */
  static final double ROOM = 0.8;

  /** Rivals are the trials that differ only in their implementation. */
  public static List<List<Trial>> rivalsAmong(List<Trial> trials) {
    return grouped(trials, trial -> trial.cell().on(""));
  }

  /** Shuffled, so that heat and drift spread over all cases. */
  public List<Match> of(int round, List<Trial> due, int firstNumber) {
    Random random = new Random(new Random(plan.seed()).nextLong() + round);
    List<List<Trial>> groups = rivalsAmong(due);
    Collections.shuffle(groups, random);
    List<Match> matches = new ArrayList<>();
    for (List<Trial> rivals : groups) {
      Duration turnLength = turnLengthOf(rivals.getFirst());
      for (Part part :
          turnLength.isZero() ? List.of(new Part(rivals, false)) : partsThatFit(rivals, random)) {
        List<Trial> order = Match.shuffled(part.trials(), trial -> trial, random);
        Duration length = part.inTurns() ? turnLength : Duration.ZERO;
        matches.add(
            new Match(firstNumber + matches.size(), round, order, length, random.nextLong()));
      }
    }
    return matches;
  }

  static <T> List<List<T>> grouped(List<T> items, Function<T, ?> key) {
    return new ArrayList<>(
        items.stream()
            .collect(
                Collectors.groupingBy(
                    key, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)))
            .values());
  }

  private Duration turnLengthOf(Trial trial) {
    Duration own = trial.ofCase().family().slice();
    return trial.pace().measureMs() == 0 || own.isZero()
        ? Duration.ZERO
        : plan.turnLength().orElse(own);
  }

  /** Rivals that play together. Only those that take turns are alive at the same time. */
  private record Part(List<Trial> trials, boolean inTurns) {}

  /**
   * Every rival shares a part with one common rival, so that their ratio is paired: in turns where
   * both fit, and else unbroken. A variant plays beside its base, which may therefore play twice.
   */
  private List<Part> partsThatFit(List<Trial> rivals, Random random) {
    if (fit(rivals)) {
      return List.of(new Part(rivals, true));
    }
    List<Trial> tried = rivals.stream().filter(trial -> trial.skipReason().isEmpty()).toList();
    List<Trial> common =
        List.of(
            tried.stream()
                .filter(trial -> trial.cell().impl().equals(Cell.USUAL_BASE))
                .findFirst()
                .orElse(tried.getFirst()));
    List<List<Trial>> units = new ArrayList<>();
    grouped(rivals, Trial::baseCell).forEach(kin -> units.addAll(unitsOf(kin)));
    units.remove(common);
    Collections.shuffle(units, random);
    List<List<Trial>> besideCommon = new ArrayList<>();
    List<Part> parts = new ArrayList<>();
    List<Trial> unbroken = common;
    for (List<Trial> unit : units) {
      if (!besideCommon.isEmpty() && fit(joined(besideCommon.getLast(), unit))) {
        besideCommon.add(joined(besideCommon.removeLast(), unit));
      } else if (fit(joined(common, unit))) {
        besideCommon.add(joined(common, unit));
      } else {
        unbroken = joined(unbroken, List.of(unit.getFirst()));
        if (unit.size() > 1) {
          parts.add(new Part(unit, true));
        }
      }
    }
    besideCommon.forEach(trials -> parts.add(new Part(trials, true)));
    if (unbroken.size() > 1) {
      parts.add(new Part(unbroken, false));
    }
    return parts;
  }

  private List<List<Trial>> unitsOf(List<Trial> kin) {
    if (fit(kin)) {
      return List.of(kin);
    }
    List<List<Trial>> pairs =
        kin.stream().skip(1).map(variant -> List.of(kin.getFirst(), variant)).toList();
    return !pairs.isEmpty() && pairs.stream().allMatch(this::fit)
        ? pairs
        : kin.stream().map(List::of).toList();
  }

  private boolean fit(List<Trial> together) {
    Limits limits = plan.host().limits();
    List<Demand> demands =
        together.stream().filter(t -> t.skipReason().isEmpty()).map(Trial::demand).toList();
    return demands.size() <= 1
        || (demands.stream().mapToDouble(Demand::memoryBytes).sum() <= ROOM * limits.memoryBytes()
            && demands.stream().mapToLong(Demand::osThreads).sum() <= ROOM * limits.threads());
  }

  private static List<Trial> joined(List<Trial> some, List<Trial> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }
}
