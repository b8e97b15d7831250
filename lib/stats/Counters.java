package lib.stats;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.jmh.driver.ScoreUnit;
import lib.results.Better;
import lib.results.Figure;
import lib.results.Run;
import lib.results.Score;

/**
 * Checks that two sides did the same work, by their counters' shares of the main score. A score
 * that counts attempts rises when they fail, as failing is quicker.
 */
final class Counters {
  private Counters() {}

  /**
   * A change is not believed against shares that differ at the usual level. Without one, the level
   * is shared among the pairs, so that a large suite with noisy counters can still pass.
   */
  static boolean differ(Judge.Sides pair, Comparison main) {
    boolean changed =
        main.verdict() == Comparison.Verdict.FASTER || main.verdict() == Comparison.Verdict.SLOWER;
    double level = changed ? Shift.LEVEL : Shift.LEVEL / main.compared();
    Predicate<String> moved =
        metric -> {
          Figure figure = new Figure(metric);
          Shift shift =
              Shift.of(pair.cell().sample(figure), pair.base().sample(figure), Better.HIGHER);
          return shift.p() <= level
              && Math.abs(Math.log(shift.ratio())) > Shift.logOf(main.thresholdPct());
        };
    Set<String> metrics =
        pair.cell().samples().stream()
            .flatMap(run -> run.metrics().keySet().stream())
            .collect(toSet());
    return sharesIn(pair.cell().samples())
        .filter(moved)
        .map(share -> ScoreUnit.EVENT_COUNTER + share.substring(Score.SHARE.length()))
        // Events may be a gauge, such as a size, whose share moves with the speed alone.
        .anyMatch(events -> !metrics.contains(events) || moved.test(events));
  }

  /** The names of the metrics that are counters' shares. */
  static Stream<String> sharesIn(List<Run> runs) {
    return runs.stream()
        .filter(run -> run.benchmark().isPresent())
        .flatMap(run -> run.metrics().keySet().stream())
        .filter(metric -> metric.startsWith(Score.SHARE))
        .distinct();
  }
}
