package lib.report.model;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import lib.results.BadInput;
import lib.results.Benchmark;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Score;
import lib.results.Status;
import lib.results.Suite;

/**
 * Which JMH benchmarks a report leaves out, and by which score it judges the others.
 *
 * @param score a secondary result, in place of the one that was stored with the results
 */
public record Scoring(Optional<String> score, List<Pattern> excluded) {
  public static final Scoring AS_STORED = new Scoring(Optional.empty(), List.of());

  /** As JMH's {@code -e} does. */
  public boolean excludes(Benchmark benchmark) {
    return excluded.stream().anyMatch(pattern -> pattern.matcher(benchmark.name()).find());
  }

  /** With the score that the first of these sets was measured for, unless another was given. */
  public Scoring orAsStored(List<ResultSet> sets) {
    Optional<String> stored =
        Optional.ofNullable(sets.getFirst().meta())
            .map(meta -> meta.plan().suite())
            .map(Suite::score);
    return new Scoring(score.or(() -> stored), excluded);
  }

  /** Refuses a score that none of the runs has, if any of them worked. */
  public void requireKnownIn(List<ResultSet> sets) {
    List<Run> samples =
        sets.stream()
            .flatMap(set -> set.runs().stream())
            .filter(run -> run.status() == Status.OK)
            .toList();
    Set<String> known = new TreeSet<>();
    for (Run run : samples) {
      run.benchmark()
          .ifPresent(
              benchmark ->
                  run.metrics()
                      .keySet()
                      .forEach(metric -> known.add(new Score(benchmark, metric).name())));
    }
    if (score.isPresent() && !samples.isEmpty() && !known.contains(score.get())) {
      throw new BadInput(
          "--score %s: no benchmark has such a counter or member; they have %s"
              .formatted(score.get(), known.isEmpty() ? "none" : String.join(", ", known)));
    }
  }
}
