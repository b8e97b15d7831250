package lib.runner.plan;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lib.family.Family;
import lib.family.OpenLoop;
import lib.family.Work;
import lib.runner.catalog.Implementation;
import lib.runner.host.Limits;
import lib.stats.Load;

/** The rates of an {@link OpenLoop} family: what they cannot exceed, and the trials of a search. */
public final class Rates {
  /** Where a search starts if the parameters imply no ceiling. */
  private static final long FIRST_GUESS = 500;

  /** One step of a search below the highest rate that can be steady. */
  private static final double FIRST_SHARE = 0.94;

  private Rates() {}

  /** Whether the trial has rate=auto. Only its probes are run. */
  public static boolean isSearch(Trial trial) {
    return isSearch(trial.ofCase().family(), trial.work());
  }

  static boolean isSearch(Family family, Work work) {
    return family instanceof OpenLoop && Load.AUTO.equals(work.params().get(Load.RATE));
  }

  public static long first(Trial search) {
    return first(
        search.ofCase().family(), search.work(), search.threads(), search.implementation());
  }

  static long first(Family family, Work work, int threads, Implementation model) {
    return ceilings(family, work, threads, model).values().stream()
        .min(Double::compare)
        .map(lowest -> Math.clamp((long) (FIRST_SHARE * lowest), 1, OpenLoop.MOST_RATE))
        .orElse(FIRST_GUESS);
  }

  static Work at(Work work, long rate) {
    return new Work(work.size(), at(work.params(), rate));
  }

  /** One probe of a search. */
  public static Trial at(Trial search, long rate, Limits limits) {
    Work work = at(search.work(), rate);
    Demand demand = Demand.of(search.ofCase().family(), work, search.implementation(), limits);
    return new Trial(
        search.ofCase(),
        search.implementation(),
        work,
        search.passSize(),
        at(search.told(), rate),
        search.threads(),
        search.cpus(),
        search.warmupPasses(),
        search.pace(),
        demand,
        search.mostThreads(),
        Optional.empty(),
        false,
        demand.exceeds(limits, true));
  }

  /** A line for each set of ceilings in the plan. */
  public static List<String> ceilingsIn(List<Trial> trials) {
    Map<String, Set<String>> models = new LinkedHashMap<>();
    for (Trial trial : trials) {
      String text =
          ceilings(trial).entrySet().stream()
              .sorted(Map.Entry.comparingByValue())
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

  /** A line for each rate that is past a ceiling. */
  static List<String> overloadsIn(List<Trial> trials) {
    Set<String> lines = new LinkedHashSet<>();
    for (Trial trial : trials.stream().filter(one -> !isSearch(one)).toList()) {
      ceilings(trial).entrySet().stream()
          .min(Map.Entry.comparingByValue())
          .filter(lowest -> trial.work().count(Load.RATE) > lowest.getValue())
          .map(
              lowest ->
                  "rate=%d is past the ceiling of %,.0f/s (%s), so it cannot be steady"
                      .formatted(trial.work().count(Load.RATE), lowest.getValue(), lowest.getKey()))
          .ifPresent(lines::add);
    }
    return List.copyOf(lines);
  }

  private static Map<String, Double> ceilings(Trial trial) {
    return ceilings(trial.ofCase().family(), trial.work(), trial.threads(), trial.implementation());
  }

  private static Map<String, Double> ceilings(
      Family family, Work work, int threads, Implementation model) {
    return family instanceof OpenLoop service
        ? service.ceilings(work, threads, model.task().osThread())
        : Map.of();
  }

  private static Map<String, String> at(Map<String, String> params, long rate) {
    Map<String, String> changed = new TreeMap<>(params);
    changed.put(Load.RATE, Long.toString(rate));
    return changed;
  }
}
