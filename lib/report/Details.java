package lib.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lib.report.Sheet.Entry;
import lib.results.Status;
import lib.stats.Sample;

/** A topic's table: a row for each of {@link Topic#cells()}, in that order. */
final class Details {
  /** What only some workloads record. */
  private static final List<Metric> OWN =
      List.of(
          Metric.HEAP_BYTES_PER_TASK,
          Metric.HANDOFF_NS,
          Metric.MOST_ALIVE,
          Metric.LARGEST_SHARE,
          Metric.LAG_P99_NS,
          Metric.LATE,
          Metric.UNSENT,
          Metric.COMPLETED_RATE,
          Metric.TIMED_OUT,
          Metric.SHED);

  static final List<Metric> BRIEF =
      afterOwn(
          Metric.WALL_NS,
          Metric.CPU_NS_PER_OP,
          Metric.CORES_USED,
          Metric.P50_NS,
          Metric.P99_NS,
          Metric.P999_NS);

  static final List<Metric> ALL =
      afterOwn(
          Metric.P50_NS,
          Metric.P99_NS,
          Metric.P999_NS,
          Metric.CPU_NS_PER_OP,
          Metric.CORES_USED,
          Metric.SWITCHES_PER_OP,
          Metric.ALLOC_PER_OP,
          Metric.GC_MS,
          Metric.PEAK_RSS_KB,
          Metric.HEAP_USED_KB,
          Metric.COLD_NS,
          Metric.WALL_NS);

  /** A pass that weighs its tasks waits and collects on the way, so its times say nothing. */
  private static final List<Metric> FOOTPRINT =
      List.of(Metric.HEAP_BYTES_PER_TASK, Metric.PEAK_RSS_KB);

  private Details() {}

  private static List<Metric> afterOwn(Metric... common) {
    return Stream.concat(OWN.stream(), Stream.of(common)).toList();
  }

  /** The figure with its interval, then those of the metrics that any cell recorded. */
  static Sheet sheet(Topic topic, List<Metric> wanted) {
    List<Measured> finished = topic.cells().stream().filter(cell -> cell.is(Status.OK)).toList();
    List<Metric> metrics =
        (topic.figure() == Metric.BYTES_PER_TASK ? FOOTPRINT : wanted)
            .stream()
                .filter(metric -> metric != topic.figure())
                .filter(
                    metric -> finished.stream().anyMatch(cell -> !cell.sample(metric).isEmpty()))
                .toList();
    List<Entry> headings = new ArrayList<>();
    for (String title :
        List.of("implementation", "threads", topic.figure().title(), "95% interval", "runs")) {
      headings.add(Entry.of(title));
    }
    metrics.forEach(metric -> headings.add(Entry.of(metric.title())));
    List<List<Entry>> rows = new ArrayList<>();
    for (Contest contest : topic.contests()) {
      contest.cells().forEach(cell -> rows.add(row(topic, contest, cell, metrics)));
    }
    return new Sheet(topic.name(), headings, rows);
  }

  /** What the topic measures, with its size and every parameter. */
  static String about(Topic topic) {
    String params = topic.cells().getFirst().cell().paramsText();
    String work = ("n=" + Units.size(topic.problem().size()) + " " + params).strip();
    return topic.description().isEmpty() ? work : topic.description() + " (" + work + ")";
  }

  private static List<Entry> row(
      Topic topic, Contest contest, Measured cell, List<Metric> metrics) {
    boolean ok = cell.is(Status.OK);
    Metric figure = contest.figureOf(cell);
    Sample sample = cell.sample(figure);
    String interval = figure.format(sample.low()) + " – " + figure.format(sample.high());
    List<Entry> row = new ArrayList<>();
    row.add(Entry.of(cell.contender().label(), cell.contender().tierName()));
    row.add(Entry.of(Integer.toString(contest.threads())));
    row.add(Overview.figure(contest, cell, Overview.speedup(topic, cell)));
    row.add(Entry.of(ok && sample.hasInterval() ? interval : ""));
    row.add(Entry.of(Integer.toString(cell.samples().size())));
    metrics.forEach(metric -> row.add(Entry.of(ok ? metric.format(cell.typical(metric)) : "")));
    return row;
  }
}
