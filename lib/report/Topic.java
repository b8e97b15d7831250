package lib.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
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

  /** The contests at a thread count, or the top ones if no set has that count. */
  List<Contest> shownAt(int threads) {
    List<Contest> exact =
        contests.stream().filter(contest -> contest.threads() == threads).toList();
    return exact.isEmpty() ? contests.stream().filter(this::isTop).toList() : exact;
  }

  /** This topic's contests of the same sets and thread counts as those of another topic. */
  List<Contest> alike(List<Contest> others) {
    return others.stream()
        .flatMap(other -> contest(other.origin(), other.threads()).stream())
        .toList();
  }

  List<Measured> cells() {
    return contests.stream().flatMap(contest -> contest.cells().stream()).toList();
  }

  /** A hazard has an outcome, and is no race. */
  boolean isHazard() {
    return cells().stream().anyMatch(cell -> !cell.hazards().isEmpty());
  }

  /** A cell's rate over that of its set's baseline, or NaN if there is none. */
  double speedupOverBaseline(Measured cell) {
    Origin origin = cell.contender().origin();
    return speedup(cell, other -> other.isBaseline() && other.origin().equals(origin));
  }

  /** NaN where the topic was run at one thread count only. */
  double speedupOverFewestThreads(Measured cell) {
    boolean swept = contests.stream().anyMatch(contest -> !isTop(contest));
    return swept ? speedup(cell, cell.contender()::equals) : Double.NaN;
  }

  /** Over the first such contender's cell, which is the one on the fewest threads. */
  private double speedup(Measured cell, Predicate<Contender> base) {
    return contests.stream()
        .flatMap(contest -> contest.cells().stream())
        .filter(other -> base.test(other.contender()) && other.is(Status.OK) && cell.is(Status.OK))
        .mapToDouble(other -> cell.typical(Metric.RATE) / other.typical(Metric.RATE))
        .findFirst()
        .orElse(Double.NaN);
  }
}
