package lib.report.write;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import lib.report.model.CellRuns;
import lib.report.model.ReportModel;
import lib.results.Cell;
import lib.results.Format;
import lib.results.JmhFile;
import lib.results.Metrics;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Setup;
import lib.stats.Sample;

/** {@code jmh.json}, in the shape that JMH writes. A run is a fork with one iteration. */
public final class JmhJson {

  private static final double[] PERCENTILES = {
    0, 50, 90, 95, 99, 99.9, 99.99, 99.999, 99.9999, 100
  };

  private JmhJson() {}

  public static String render(ReportModel model) throws IOException {
    ArrayNode all = Format.JSON.createArrayNode();
    ExportedCell.allOf(model).forEach(cell -> describe(cell, all.addObject()));
    return Format.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(all) + "\n";
  }

  private static void describe(ExportedCell exported, ObjectNode json) {
    CellRuns runs = exported.runs();
    Run first = runs.samples().getFirst();
    String runtime = Optional.ofNullable(first.reading()).map(Reading::runtime).orElse("");
    json.put("jmhVersion", JmhFile.OUR_VERSION)
        .put("benchmark", name(exported))
        .put("mode", "avgt");
    json.put("threads", exported.cell().threads())
        .put("forks", runs.samples().size())
        .put("jvm", "");
    ArrayNode flags = json.putArray("jvmArgs");
    Optional.ofNullable(first.setup())
        .map(Setup::jvmFlags)
        .ifPresent(all -> all.forEach(flags::add));
    json.put("jdkVersion", runtime)
        .put("vmName", runs.contender().languageName())
        .put("vmVersion", runtime);
    json.put("warmupIterations", Objects.equals(first.warmupPasses(), 0) ? 0 : 1);
    json.put("warmupTime", "until settled").put("warmupBatchSize", 1);
    json.put("measurementIterations", 1)
        .put("measurementTime", "whole passes")
        .put("measurementBatchSize", 1);
    exported.params().forEach(json.putObject("params")::put);
    Sample times = Sample.of(runs.samples().stream().mapToDouble(ExportedCell::nanosPerOp));
    metric(json.putObject("primaryMetric"), 1e9 / runs.median(Metrics.RATE), times, "ns/op");
    ObjectNode secondary = json.putObject("secondaryMetrics");
    for (ExportedCell.Column column : exported.extras()) {
      Sample sample = runs.sample(column.metric());
      metric(secondary.putObject(column.name()), sample.median(), sample, column.unit());
    }
  }

  /**
   * The name includes the threads and parameters, because some viewers ignore those fields. Viewers
   * group by the part before the last dot.
   */
  private static String name(ExportedCell exported) {
    Cell cell = exported.cell();
    StringBuilder work = new StringBuilder(part(cell.workload()));
    exported
        .params()
        .forEach(
            (key, value) -> work.append(',').append(part(key)).append('=').append(part(value)));
    String tag = exported.runs().set().tag();
    return "handoff.%s,threads=%d.%s%s"
        .formatted(work, cell.threads(), part(cell.impl()), tag.isEmpty() ? "" : "@" + tag);
  }

  private static String part(String text) {
    return ExportedCell.word(text).replace(".", "%2E");
  }

  /**
   * Without an interval this writes the runs' range. JMH writes NaN, which its viewers cannot draw.
   */
  private static void metric(ObjectNode json, double score, Sample sample, String unit) {
    double low = sample.hasInterval() ? sample.low() : sample.min();
    double high = sample.hasInterval() ? sample.high() : sample.max();
    json.put("score", score).put("scoreError", high / 2 - low / 2);
    json.putArray("scoreConfidence").add(low).add(high);
    double[] rising = sample.values().sorted().toArray();
    ObjectNode percentiles = json.putObject("scorePercentiles");
    for (double percent : PERCENTILES) {
      int rank = Math.max(1, (int) Math.ceil(percent / 100 * rising.length));
      percentiles.put(Double.toString(percent), percent == 50 ? score : rising[rank - 1]);
    }
    json.put("scoreUnit", unit);
    ArrayNode forks = json.putArray("rawData");
    sample.values().forEach(value -> forks.addArray().add(value));
  }
}
