package lib.harness;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The metrics and details that a script has recorded. Any task may add to them. */
final class Recorded {
  private final Map<String, DoubleSummaryStatistics> averaged = new TreeMap<>();
  private final Map<String, Double> peaks = new TreeMap<>();
  private final Map<String, String> texts = new TreeMap<>();
  private final Map<String, List<DoubleSummaryStatistics>> lists = new TreeMap<>();

  synchronized void average(String name, double value) {
    averaged
        .computeIfAbsent(name, first -> new DoubleSummaryStatistics())
        .accept(finite(name, value));
  }

  synchronized void peak(String name, double value) {
    peaks.merge(name, finite(name, value), Math::max);
  }

  synchronized void text(String name, String text) {
    texts.put(name, text);
  }

  synchronized void list(String name, double[] values) {
    List<DoubleSummaryStatistics> positions =
        lists.computeIfAbsent(name, first -> new ArrayList<>());
    for (int position = 0; position < values.length; position++) {
      if (position == positions.size()) {
        positions.add(new DoubleSummaryStatistics());
      }
      positions.get(position).accept(finite(name, values[position]));
    }
  }

  synchronized Map<String, Double> metrics() {
    Map<String, Double> metrics = new TreeMap<>(peaks);
    averaged.forEach((name, values) -> metrics.put(name, values.getAverage()));
    return metrics;
  }

  synchronized Map<String, Object> details() {
    Map<String, Object> details = new TreeMap<>(texts);
    lists.forEach(
        (name, positions) ->
            details.put(
                name, positions.stream().map(DoubleSummaryStatistics::getAverage).toList()));
    return details;
  }

  synchronized void clear() {
    List.of(averaged, peaks, texts, lists).forEach(Map::clear);
  }

  private static double finite(String name, double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException("'" + name + "' needs a finite number, not " + value);
    }
    return value;
  }
}
