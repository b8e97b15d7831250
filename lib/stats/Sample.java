package lib.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import lib.results.Run;

/** One value from each run of a cell. A statistic that there are too few values for is NaN. */
public final class Sample {
  /** With fewer values, even the smallest and the largest cover the median less than 95%. */
  public static final int LEAST_FOR_INTERVAL = 6;

  private static final double TAIL = 0.025;

  private final double[] sorted;
  private final int rank;

  private final List<MatchValue> inMatches;
  private final Looks looks;

  /** The value of a run in a match. Matches of different result sets are never the same. */
  private record MatchValue(String setId, int round, int match, double value) {}

  private Sample(DoubleStream values, List<MatchValue> inMatches, Looks looks) {
    this.sorted = values.filter(Double::isFinite).sorted().toArray();
    this.rank = intervalRank(sorted.length);
    this.inMatches = inMatches;
    this.looks = looks;
  }

  /** A figure of each run, remembering each run's match so that samples can be paired. */
  public static Sample of(List<Run> runs, ToDoubleFunction<Run> figure) {
    List<MatchValue> inMatches = new ArrayList<>();
    Looks looks = Looks.ONE;
    for (Run run : runs) {
      double value = figure.applyAsDouble(run);
      Integer match = run.inMatch().match();
      if (match != null && run.round() != null && Double.isFinite(value)) {
        inMatches.add(new MatchValue(String.valueOf(run.setId()), run.round(), match, value));
      }
      if (run.inMatch().leastRuns() != null && run.inMatch().mostRuns() != null) {
        looks = new Looks(run.inMatch().leastRuns(), run.inMatch().mostRuns());
      }
    }
    return new Sample(runs.stream().mapToDouble(figure), inMatches, looks);
  }

  /** Keeps all finite values. None is dropped as an outlier. */
  public static Sample of(DoubleStream values) {
    return new Sample(values, List.of(), Looks.ONE);
  }

  public static Sample of(double... values) {
    return of(Arrays.stream(values));
  }

  /**
   * The largest j for which the j-th smallest and j-th largest of n values enclose the true median
   * with a probability of at least 95%, or 0 if there is none.
   */
  public static int intervalRank(int n) {
    // The binomial terms are kept as logarithms, because 2^-n underflows past 1,074 runs.
    double logTerm = -n * Math.log(2);
    double tail = Math.exp(logTerm);
    int rank = 0;
    while (tail <= TAIL) {
      rank++;
      logTerm += Math.log((n - rank + 1.0) / rank);
      tail += Math.exp(logTerm);
    }
    return rank;
  }

  public int size() {
    return sorted.length;
  }

  public boolean isEmpty() {
    return sorted.length == 0;
  }

  /** The values, smallest first. */
  public DoubleStream values() {
    return Arrays.stream(sorted);
  }

  public double median() {
    return (smallest((size() + 1) / 2) + smallest(size() / 2 + 1)) / 2;
  }

  public double min() {
    return smallest(1);
  }

  public double max() {
    return smallest(size());
  }

  public boolean hasInterval() {
    return rank > 0;
  }

  /** The lower end of the median's 95% interval. */
  public double low() {
    return smallest(rank);
  }

  /** The upper end of the median's 95% interval. */
  public double high() {
    return smallest(size() + 1 - rank);
  }

  /** The sample standard deviation as a percentage of the mean. */
  public double cvPct() {
    if (size() < 2) {
      return Double.NaN;
    }
    double mean = values().sum() / size();
    double squares = values().map(value -> (value - mean) * (value - mean)).sum();
    return 100 * Math.sqrt(squares / (size() - 1)) / Math.abs(mean);
  }

  /**
   * Applies {@code against} to the two samples' values in each round that both played. Values from
   * the same match are preferred, since release 0.1.0 could give a cell several in a round.
   */
  double[] byRound(Sample other, DoubleBinaryOperator against) {
    Map<Integer, List<MatchValue>> theirs = other.rounds();
    DoubleStream.Builder results = DoubleStream.builder();
    rounds()
        .forEach(
            (round, ours) ->
                inOneMatch(ours, theirs.getOrDefault(round, List.of()), against)
                    .ifPresent(results));
    return results.build().toArray();
  }

  Looks looks() {
    return looks;
  }

  private Map<Integer, List<MatchValue>> rounds() {
    return inMatches.stream()
        .collect(Collectors.groupingBy(MatchValue::round, TreeMap::new, Collectors.toList()));
  }

  private static OptionalDouble inOneMatch(
      List<MatchValue> ours, List<MatchValue> theirs, DoubleBinaryOperator against) {
    OptionalDouble apart = OptionalDouble.empty();
    for (MatchValue one : ours) {
      for (MatchValue other : theirs) {
        if (one.setId().equals(other.setId())) {
          apart = OptionalDouble.of(against.applyAsDouble(one.value(), other.value()));
          if (one.match() == other.match()) {
            return apart;
          }
        }
      }
    }
    return apart;
  }

  private double smallest(int position) {
    return position >= 1 && position <= size() ? sorted[position - 1] : Double.NaN;
  }
}
