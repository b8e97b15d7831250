package lib.report.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lib.stats.Mean;
import lib.stats.Shift;

/**
 * A {@link Mean} and the pairs that went into it.
 *
 * @param pairs the worst first
 */
public record MeanRatio(Mean mean, List<Pair> pairs) {
  public static Optional<MeanRatio> of(List<Pair> pairs) {
    Map<String, List<Shift>> byCase =
        pairs.stream()
            .collect(
                groupingBy(
                    pair -> pair.ofCase().key().workload(),
                    TreeMap::new,
                    Collectors.mapping(Pair::shift, toList())));
    List<Pair> worstFirst =
        pairs.stream().sorted(Comparator.comparingDouble(pair -> pair.shift().ratio())).toList();
    return Mean.of(byCase.values()).map(mean -> new MeanRatio(mean, worstFirst));
  }

  public boolean isDoubtful() {
    return pairs.stream().anyMatch(pair -> !pair.doubts().isEmpty());
  }
}
