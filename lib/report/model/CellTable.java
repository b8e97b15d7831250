package lib.report.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Status;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * One typed table with a row for each cell, in the reports' order. It is {@code summary.csv}, and
 * every other report looks its figures up here. docs/results.md describes the columns.
 */
public final class CellTable {
  private static final String PREFIX = "metrics.";

  private final Table table = Table.create("cells");
  private final List<Place> places = new ArrayList<>();
  private final Map<CellRuns, Integer> rows = new HashMap<>();
  private final Map<Metric, DoubleColumn> ofHarness = new HashMap<>();
  private final Map<String, DoubleColumn> ofFamilies = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final int published;

  /** A cell, with its case and its rivals. */
  public record Place(CaseResults ofCase, Ranking ranking, CellRuns runs) {}

  CellTable(List<CaseResults> cases) {
    for (CaseResults ofCase : cases) {
      for (Ranking ranking : ofCase.rankings()) {
        for (CellRuns cell : ranking.cells()) {
          rows.put(cell, places.size());
          places.add(new Place(ofCase, ranking, cell));
          cell.shownFrom(this);
        }
      }
    }
    addReleasedColumns();
    cases.stream()
        .flatMap(ofCase -> ofCase.familyMetrics().stream())
        .map(Metric::name)
        .sorted()
        .forEach(this::medians);
    published = table.columnCount();
    ofHarness.put(
        Metrics.SPEEDUP,
        number(
            Metrics.SPEEDUP.name(), cell -> placeOf(cell).ofCase.speedupOverFewestThreads(cell)));
    Metrics.all().stream().filter(metric -> !ofHarness.containsKey(metric)).forEach(this::medians);
  }

  /** Users rely on these and their order, so each is written even when it is empty. */
  private void addReleasedColumns() {
    text("workload", cell -> cell.cell().workload());
    text("size", cell -> Long.toString(cell.cell().size()));
    number("threads", cell -> cell.cell().threads());
    text("impl", cell -> cell.cell().impl());
    text("status", CellRuns::status);
    number("runs", cell -> cell.samples().size());
    number("expected_runs", CellRuns::expectedRuns);
    medians(Metrics.RATE);
    number("ops_min", cell -> cell.sample(Metrics.RATE).min());
    number("ops_max", cell -> cell.sample(Metrics.RATE).max());
    number("cv_pct", cell -> cell.sample(placeOf(cell).ranking.figure()).cvPct());
    number("ops_ci_low", cell -> cell.sample(Metrics.RATE).low());
    number("ops_ci_high", cell -> cell.sample(Metrics.RATE).high());
    number("wall_ms_median", cell -> cell.sample(Metrics.WALL).median() / 1e6);
    medians(Metrics.CPU_S);
    number("ops_per_cpu_s", cell -> 1e9 / cell.sample(Metrics.CPU_PER_OP).median());
    number("lat_p50_ns", cell -> cell.pooled(50, Metrics.P50));
    number("lat_p99_ns", cell -> cell.pooled(99, Metrics.P99));
    number("lat_p999_ns", cell -> cell.pooled(99.9, Metrics.P999));
    medians(Metrics.BYTES_PER_TASK, Metrics.PEAK_RSS);
    text("reason", CellRuns::reason);
    text("params", cell -> cell.cell().paramsText());
    text("tier", cell -> cell.contender().tierName());
    text("standing", cell -> placeOf(cell).ranking.standing(cell).toString());
    number("ratio_to_best", cell -> placeOf(cell).ranking.ratioToBest(cell));
    number("speedup_over_sequential", cell -> placeOf(cell).ofCase.speedupOverBaseline(cell));
    medians(Metrics.CORES_USED, Metrics.SWITCHES_PER_OP, Metrics.ALLOC_PER_OP, Metrics.GC_MS);
    medians(Metrics.HEAP_USED, Metrics.HEAP_BYTES_PER_TASK);
    number("cold_ms_median", cell -> cell.sample(Metrics.COLD).median() / 1e6);
    medians("ns_per_handoff", "most_alive", "largest_worker_share", "lag_p99_ns", "late", "unsent");
    number("unsettled_runs", cell -> cell.count(CellRuns::isUnsettled));
    number("disturbed_runs", cell -> cell.count(CellRuns::isDisturbed));
    text("set", cell -> cell.set().tag());
    text("set_id", cell -> cell.set().results().idOf(cell.stored()));
    text("profile", cell -> cell.set().plan().map(Meta.Plan::profile).orElse(""));
    text("partial", cell -> Boolean.toString(cell.set().isPartial()));
    medians("completed", "timed_out", "shed", "completed_per_s");
    medians("slots_busy_pct", "handlers_busy_pct");
    text("outcome", cell -> cell.gravestOutcome().orElse(""));
    medians(Metrics.P50, Metrics.P99, Metrics.P999);
  }

  /** The columns of {@code summary.csv}. */
  public Table published() {
    return table.selectColumns(IntStream.range(0, published).toArray());
  }

  public List<Place> places() {
    return places;
  }

  /** False for a cell of {@code --baseline}. */
  public boolean has(@Nullable CellRuns cell) {
    return rows.containsKey(cell);
  }

  public int rowOf(CellRuns cell) {
    return Objects.requireNonNull(rows.get(cell));
  }

  public Place placeOf(CellRuns cell) {
    return places.get(rowOf(cell));
  }

  /** The cells that worked and have a rate. */
  public List<CellRuns> measured() {
    var worked = table.stringColumn("status").isEqualTo(Status.OK.toString());
    int[] chosen = worked.and(table.doubleColumn("ops_min").isGreaterThan(0)).toArray();
    return IntStream.of(chosen).mapToObj(row -> places.get(row).runs).toList();
  }

  double median(CellRuns cell, Metric metric) {
    DoubleColumn column = ofHarness.getOrDefault(metric, ofFamilies.get(metric.name()));
    // A JMH score has no column, as its unit is that of the benchmark that it is compared with.
    return column == null ? cell.sample(metric).median() : column.getDouble(rowOf(cell));
  }

  private void medians(Metric... metrics) {
    for (Metric metric : metrics) {
      ofHarness.put(metric, number(metric.name(), cell -> cell.sample(metric).median()));
    }
  }

  private void medians(String... names) {
    for (String name : names) {
      ofFamilies.computeIfAbsent(name, _ -> number(name, cell -> cell.median(name)));
    }
  }

  private DoubleColumn number(String name, ToDoubleFunction<CellRuns> value) {
    var column =
        DoubleColumn.create(free(name), places.stream().map(Place::runs).mapToDouble(value));
    table.addColumns(column);
    return column;
  }

  private void text(String name, Function<CellRuns, String> value) {
    table.addColumns(StringColumn.create(free(name), places.stream().map(Place::runs).map(value)));
  }

  /** Many readers of a CSV file ignore case and spaces, and some a leading quote. */
  private String free(String name) {
    boolean isNew =
        !name.isBlank() && taken.add(name.replaceFirst("^'", "").strip().toLowerCase(Locale.ROOT));
    return isNew ? name : free(PREFIX + name);
  }
}
