package lib.runner.plan;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.family.OpenLoop;
import lib.stats.Load;

/** The rates of an {@link OpenLoop} family: what they cannot exceed, and where a search starts. */
public final class Rates {
  /** Where a search starts if the parameters imply no ceiling. */
  private static final long FIRST_GUESS = 500;

  /** One step of a search below the highest rate that can be steady. */
  private static final double FIRST_SHARE = 0.94;

  private Rates() {}

  public static long first(Trial search) {
    return ceilings(search)
        .findFirst()
        .map(lowest -> Math.clamp((long) (FIRST_SHARE * lowest.getValue()), 1, OpenLoop.MOST_RATE))
        .orElse(FIRST_GUESS);
  }

  /** A line for each set of ceilings in the plan. */
  public static List<String> ceilingsIn(List<Trial> trials) {
    Map<String, Set<String>> models = new LinkedHashMap<>();
    for (Trial trial : trials) {
      String text =
          ceilings(trial)
              .map(ceiling -> "%s %,.0f/s".formatted(ceiling.getKey(), ceiling.getValue()))
              .collect(joining(", "));
      if (!text.isEmpty()) {
        models.computeIfAbsent(text, _ -> new LinkedHashSet<>()).add(trial.cell().impl());
      }
    }
    return models.entrySet().stream()
        .map(same -> "ceilings of " + String.join(", ", same.getValue()) + ": " + same.getKey())
        .toList();
  }

  /** A note, if its rate is past a ceiling. */
  static Optional<String> overloadOf(Trial trial) {
    return ceilings(trial)
        .findFirst()
        .filter(
            lowest ->
                !trial.isSearch() && (double) trial.work().count(Load.RATE) > lowest.getValue())
        .map(
            lowest ->
                "rate=%d is past the ceiling of %,.0f/s (%s), so it cannot be steady"
                    .formatted(trial.work().count(Load.RATE), lowest.getValue(), lowest.getKey()));
  }

  /** The lowest first. */
  private static Stream<Map.Entry<String, Double>> ceilings(Trial trial) {
    return trial.family() instanceof OpenLoop service
        ? service
            .ceilings(trial.work(), trial.threads(), trial.implementation().task().osThread())
            .entrySet()
            .stream()
            .sorted(Map.Entry.comparingByValue())
        : Stream.empty();
  }
}
