package lib.results;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells the members of a group from counters in JMH's JSON, which lists both in the same way. Only
 * the members' scores make up the main score exactly: a counter also counts untimed calls.
 */
final class JmhMembers {
  private static final double TOLERANCE = 1e-9;

  /** These keep the search short. JMH's own samples have groups of up to four threads. */
  private static final int MOST_THREADS_IN_A_GROUP = 16;

  private static final int MOST_CANDIDATES = 12;

  private JmhMembers() {}

  /**
   * {@code scores} are those of one iteration, for the secondary results in the main one's unit.
   */
  static Set<String> among(Map<String, Double> scores, double main, String mode, int threads) {
    if (!mode.equals("thrpt") && !mode.equals("avgt")) {
      // JMH counts no operations in the other modes.
      return scores.keySet();
    }
    List<Map.Entry<String, Double>> candidates =
        scores.entrySet().stream()
            .filter(one -> one.getValue() > 0)
            .sorted(Map.Entry.comparingByValue())
            .limit(MOST_CANDIDATES)
            .toList();
    boolean isSum = mode.equals("thrpt");
    for (int size = 2; size <= Math.min(threads, MOST_THREADS_IN_A_GROUP); size++) {
      // A throughput is the sum of the members', and a time their mean, weighted by their threads.
      if (isSum || threads % size == 0) {
        double total = isSum ? main : main * size;
        Optional<Set<String>> found =
            search(candidates, size, isSum ? 1 : size - 1, total, TOLERANCE * total);
        if (found.isPresent()) {
          return found.get();
        }
      }
    }
    return Set.of();
  }

  /**
   * Those of the rising scores that make up the total, with weights that add up to {@code count}.
   */
  private static Optional<Set<String>> search(
      List<Map.Entry<String, Double>> rising,
      int count,
      int mostWeight,
      double total,
      double slack) {
    if (count == 0 || rising.isEmpty() || rising.getFirst().getValue() * count > total + slack) {
      return count == 0 && Math.abs(total) <= slack
          ? Optional.of(new HashSet<>())
          : Optional.empty();
    }
    Map.Entry<String, Double> least = rising.getFirst();
    for (int weight = Math.min(count, mostWeight); weight >= 0; weight--) {
      Optional<Set<String>> found =
          search(
              rising.subList(1, rising.size()),
              count - weight,
              mostWeight,
              total - weight * least.getValue(),
              slack);
      if (found.isPresent()) {
        if (weight > 0) {
          found.get().add(least.getKey());
        }
        return found;
      }
    }
    return Optional.empty();
  }
}
