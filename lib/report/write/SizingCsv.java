package lib.report.write;

import java.util.List;
import lib.report.model.Sized;
import lib.results.Metric;
import lib.results.Metrics;

/** {@code sizing.csv}: a row for each implementation of a service. See docs/results.md. */
public final class SizingCsv {
  private SizingCsv() {}

  public static String render(List<Sized> rows) {
    Csv<Sized> csv = new Csv<>();
    csv.text("impl", row -> row.contender().impl());
    csv.number("threads", row -> row.service().threads());
    csv.text("params", row -> row.service().paramsText());
    csv.text("highest_rate", row -> row.best().map(Sized::rateOf).orElse(""));
    csv.text("limited_by", Sized::limitedBy);
    csv.number(
        "lat_p99_ns",
        row -> row.best().map(cell -> row.loadOf(cell).p99Nanos()).orElse(Double.NaN));
    csv.number("cpu_ns_per_request", row -> atBest(row, Metrics.CPU_PER_OP));
    csv.number("peak_rss_kb", row -> atBest(row, Metrics.PEAK_RSS));
    csv.text("next_rate", row -> row.next().map(Sized::rateOf).orElse(""));
    csv.text("workload", row -> row.service().key().workload());
    csv.text("size", row -> Long.toString(row.service().key().size()));
    csv.text("set", row -> row.contender().set().tag());
    csv.text("rate_low", row -> row.surely().map(Sized::rateOf).orElse(""));
    csv.text("rate_high", row -> row.beyond().map(Sized::rateOf).orElse(""));
    return csv.render(rows);
  }

  private static double atBest(Sized row, Metric metric) {
    return row.best().map(cell -> cell.median(metric)).orElse(Double.NaN);
  }
}
