package lib.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lib.results.Group;
import lib.results.Status;

/**
 * A problem with all that was measured of it: a row of the overview, and a section of the page.
 *
 * @param name the case, with the size and parameters that tell it from the case's other topics
 * @param contests by result set, then by thread count
 */
record Topic(
    Problem problem,
    String name,
    String description,
    Group group,
    Metric figure,
    List<Contest> contests) {

  /** Stands for the highest thread count at which a set has the topic. */
  static final int TOP = 0;

  Optional<Contest> contest(Origin origin, int threads) {
    return contests.stream()
        .filter(contest -> contest.origin().equals(origin))
        .filter(contest -> threads == TOP || contest.threads() == threads)
        .max(Comparator.comparingInt(Contest::threads));
  }

  boolean isTop(Contest contest) {
    return contest(contest.origin(), TOP).equals(Optional.of(contest));
  }

  List<Measured> cells() {
    return contests.stream().flatMap(contest -> contest.cells().stream()).toList();
  }

  /** A cell's rate over that of the baseline on the fewest threads, or NaN if there is none. */
  double speedupOverBaseline(Measured cell) {
    if (!cell.is(Status.OK) || cell.contender().isBaseline()) {
      return Double.NaN;
    }
    return contests.stream()
        .filter(contest -> contest.origin().equals(cell.contender().origin()))
        .flatMap(contest -> contest.cells().stream())
        .filter(other -> other.contender().isBaseline() && other.is(Status.OK))
        .mapToDouble(baseline -> cell.typical(Metric.RATE) / baseline.typical(Metric.RATE))
        .findFirst()
        .orElse(Double.NaN);
  }
}
