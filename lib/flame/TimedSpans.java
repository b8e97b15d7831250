package lib.flame;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The timed parts of a run, which a graph shows: a map from start to end, in Unix nanoseconds. */
public record TimedSpans(NavigableMap<Long, Long> spans) {
  /** Parses the lines that a program wrote to {@code HANDOFF_SPANS}, ignoring malformed ones. */
  public static TimedSpans ofSpans(List<String> lines) {
    NavigableMap<Long, Long> spans = new TreeMap<>();
    lines.stream()
        .filter(line -> line.matches("[0-8]?\\d{1,18} [0-8]?\\d{1,18}"))
        .map(line -> line.split(" ", 2))
        .forEach(span -> spans.put(Long.valueOf(span[0]), Long.valueOf(span[1])));
    return new TimedSpans(spans);
  }

  /**
   * One span from a reply's {@code timed_ms}. Those are rounded down, so the first millisecond may
   * still be warm-up, and is left out.
   */
  public static TimedSpans ofTimedPasses(long[] timedMs) {
    return new TimedSpans(
        new TreeMap<>(Map.of((timedMs[0] + 1) * 1_000_000, timedMs[1] * 1_000_000)));
  }

  /** The share of the time from the first start to the last end that the spans cover. */
  double share() {
    long held = spans.entrySet().stream().mapToLong(span -> span.getValue() - span.getKey()).sum();
    return held > 0 ? (double) held / (spans.lastEntry().getValue() - spans.firstKey()) : 1;
  }

  boolean holds(long unixNanos) {
    Map.Entry<Long, Long> span = spans.floorEntry(unixNanos);
    return span != null && unixNanos <= span.getValue();
  }
}
