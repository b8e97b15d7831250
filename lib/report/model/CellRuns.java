package lib.report.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.jmh.driver.ScoreUnit;
import lib.results.Cell;
import lib.results.Conditions;
import lib.results.Figure;
import lib.results.Hazard;
import lib.results.Identity;
import lib.results.Latency;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Run;
import lib.results.Status;
import lib.results.Tier;
import lib.results.Wait;
import lib.stats.Entrant;
import lib.stats.Sample;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** A cell with all of its runs. It has none if a partial set did not reach it. */
public final class CellRuns {

  /** A figure or a ratio is unsure if one end of its interval is over this times the other. */
  static final int WIDEST_INTERVAL = 2;

  /** A load generator's lag up to this is normal timer slack. */
  private static final double LONGEST_USUAL_LAG_NS = 1e6;

  /** If the hypervisor takes this much of the time, that alone can decide the p99. */
  private static final double MOST_STEAL_PCT = 1;

  private static final List<Status> WORST_FIRST =
      List.of(Status.INVALID, Status.ERROR, Status.TIMEOUT, Status.OK, Status.SKIPPED);

  private final Contender contender;
  private final ShownCell shown;
  private final List<Run> runs;
  private final List<Metric> familyMetrics;
  private final Optional<Status> status;
  private final Entrant entrant;

  private final Map<Metric, Sample> metrics = new ConcurrentHashMap<>();
  private final List<Percentile> latencies;
  private @Nullable CellTable table;

  CellRuns(
      Contender contender,
      ShownCell shown,
      List<Metric> familyMetrics,
      Entrant.Criterion criterion) {
    this.familyMetrics = familyMetrics;
    this.contender = contender;
    this.shown = shown;
    this.runs = shown.runs();
    this.status = runs.stream().map(Run::status).min(Comparator.comparingInt(WORST_FIRST::indexOf));
    this.entrant =
        new Entrant(
            criterion, Entrant.Tasks.of(contender.isJvm(), contender.usesOsThreads()), runs);
    this.latencies = mergeLatencies(samples());
  }

  /** The latency that this percentage of all the runs' timed operations did not exceed. */
  public record Percentile(double percent, double nanoseconds) {}

  public Contender contender() {
    return contender;
  }

  public ReportedSet set() {
    return contender.set();
  }

  public Entrant entrant() {
    return entrant;
  }

  void shownFrom(CellTable ofReport) {
    table = ofReport;
  }

  /** The metric that a figure names. An undeclared one is shown as a count. */
  public Metric metricOf(Figure figure) {
    if (figure.equals(Figure.RATE) && shown.score().isPresent()) {
      return Metrics.of(shown.score().get().unit());
    }
    String name = figure.name();
    return Metrics.of(figure)
        .or(() -> familyMetrics.stream().filter(own -> own.name().equals(name)).findFirst())
        .orElse(new Metric(name, name, Metric.COUNT, entrant.criterion().better(), false, null));
  }

  /** NaN if the run, which must be ok, did not record it. */
  public double valueIn(Run run, Metric metric) {
    return Metrics.isScore(metric)
        ? shown.score().map(score -> score.of(run, new ScoreUnit(metric.unit()))).orElse(Double.NaN)
        : Metrics.valueIn(run, metric);
  }

  /** The number of the host that measured it. It is 1 unless shards ran on different hosts. */
  public int host() {
    return set().results().shards().hostOf(stored());
  }

  public Cell cell() {
    return shown.cell();
  }

  /** The cell as the result files name it. */
  public Cell stored() {
    return shown.stored();
  }

  /** Present if it is a JMH benchmark's. */
  public Optional<Identity> identity() {
    return shown.score().map(score -> new Identity(score, shown.cell()));
  }

  /** All runs, including failed ones. {@link #samples} has only those that count. */
  public List<Run> runs() {
    return runs;
  }

  public List<Run> samples() {
    return entrant.samples();
  }

  /** The metrics that its family records, declared or not. */
  public List<Metric> familyMetrics() {
    return familyMetrics;
  }

  public Sample sample(Metric metric) {
    return metrics.computeIfAbsent(metric, _ -> Sample.of(samples(), run -> valueIn(run, metric)));
  }

  /** The median over its runs, which is the value that every table and chart shows. */
  public double median(Metric metric) {
    return Objects.requireNonNull(table).median(this, metric);
  }

  /** The median of the family's metric with this name, or NaN. */
  public double median(String name) {
    return familyMetrics.stream()
        .filter(own -> own.name().equals(name))
        .mapToDouble(own -> sample(own).median())
        .findFirst()
        .orElse(Double.NaN);
  }

  /** A percentile of the runs' merged histograms, or of each run if any has no histogram. */
  double pooled(double percent, Metric ofEachRun) {
    return latencies.stream()
        .filter(point -> point.percent() == percent)
        .mapToDouble(Percentile::nanoseconds)
        .findFirst()
        .orElse(sample(ofEachRun).median());
  }

  public List<Percentile> latencies() {
    return latencies;
  }

  /** Empty unless its waits were recorded. */
  public Optional<Wait> waitOf(Wait.Kind kind) {
    return set().results().metaOf(stored()).stream()
        .flatMap(meta -> meta.waits().stream())
        .filter(wait -> wait.kind() == kind && wait.cell().equals(stored()))
        .findFirst();
  }

  public boolean is(Status wanted) {
    return status.equals(Optional.of(wanted));
  }

  public boolean wasRun() {
    return !runs.isEmpty();
  }

  public boolean failed() {
    return status.filter(Status::isFailure).isPresent();
  }

  public String status() {
    return status.map(Status::toString).orElse("pending");
  }

  public int expectedRuns() {
    int reps = contender.set().plan().map(Meta.Plan::reps).orElse(runs.size());
    // A cell of the thread sweep is owed fewer.
    return runs.stream()
        .flatMap(run -> Stream.ofNullable(run.inMatch().leastRuns()))
        .reduce(reps, Math::min);
  }

  /** Why the status is not ok. */
  public String reason() {
    if (!wasRun()) {
      return "not run yet";
    }
    return runs.stream()
        .filter(run -> run.status() != Status.OK && is(run.status()))
        .map(run -> Objects.requireNonNullElse(run.reason(), "no reason was recorded"))
        .findFirst()
        .orElse("");
  }

  /** The outcome of each sample, if the case is a hazard. */
  public List<String> outcomes() {
    return samples().stream()
        .filter(_ -> entrant.criterion().hazard())
        .flatMap(run -> Hazard.outcomeOf(run).stream())
        .toList();
  }

  public Optional<String> gravestOutcome() {
    return outcomes().stream().max(Comparator.comparingInt(Hazard::gravityOf));
  }

  public int count(Predicate<Run> ofSamples) {
    return (int) samples().stream().filter(ofSamples).count();
  }

  /** Whether the metric is meaningful for this cell. See {@link Entrant#isShownBy}. */
  public boolean isShownBy(Metric metric) {
    return Stream.of(Figure.BYTES_PER_TASK, Figure.HEAP_BYTES_PER_TASK)
        .allMatch(figure -> !metric.equals(metricOf(figure)) || entrant.isShownBy(figure));
  }

  public static boolean isDisturbed(Run run) {
    return run.conditions() != null && Objects.equals(run.conditions().disturbed(), true);
  }

  public static boolean isUnsettled(Run run) {
    return run.reading() != null && Objects.equals(run.reading().settled(), false);
  }

  /** Why the cell is not ranked, if a late generator or the hypervisor distorted its latency. */
  public Optional<String> spoiled() {
    if (!entrant.criterion().figure().equals(Figure.LATENCY) || entrant.criterion().hazard()) {
      return Optional.empty();
    }
    double lag = median("lag_p99_ns");
    if (lag > LONGEST_USUAL_LAG_NS && 2 * lag > sample(Metrics.P99).median()) {
      return Optional.of("not ranked, since its generator was itself " + Units.time(lag) + " late");
    }
    double steal = Sample.of(samples(), CellRuns::stealPct).median();
    return steal >= MOST_STEAL_PCT
        ? Optional.of(
            "not ranked, since the hypervisor took " + Math.round(steal) + "% of the time")
        : Optional.empty();
  }

  private static double stealPct(Run run) {
    return Optional.ofNullable(run.conditions()).map(Conditions::stealPct).orElse(Double.NaN);
  }

  /** Whether its status is ok and it has a meaningful value of this metric. */
  public boolean has(Metric metric) {
    return is(Status.OK) && isShownBy(metric) && !Double.isNaN(median(metric));
  }

  /** Why its figure of this metric is unsure, or empty. */
  public String doubts(Metric metric) {
    return Stream.concat(spread(metric).stream(), conditions(metric).stream())
        .collect(joining("; "));
  }

  /** Present if its runs are too far apart. */
  public Optional<String> spread(Metric metric) {
    Sample sample = sample(metric);
    double low = sample.hasInterval() ? sample.low() : sample.min();
    double high = sample.hasInterval() ? sample.high() : sample.max();
    String from = Units.of(metric, low);
    String to = Units.of(metric, high);
    boolean isWide = high - low > (WIDEST_INTERVAL - 1) * Math.abs(low) && !from.equals(to);
    return isWide
        ? Optional.of(metric.title() + " ranged from " + from + " to " + to)
        : Optional.empty();
  }

  /** What was amiss while it was measured, which also casts doubt on a ratio to it. */
  public List<String> conditions(Metric metric) {
    List<String> doubts = new ArrayList<>(spoiled().stream().toList());
    String ofRuns = " of " + Units.counted(samples().size(), "run");
    // A program that is compiled ahead of time has no warm-up to finish.
    boolean warmsUp = contender.isJvm() || contender.tier() == Tier.EXTERNAL;
    if (warmsUp && 2 * count(CellRuns::isUnsettled) > samples().size()) {
      doubts.add("warm-up did not settle in " + count(CellRuns::isUnsettled) + ofRuns);
    }
    if (2 * count(CellRuns::isDisturbed) > samples().size()) {
      doubts.add("other load disturbed " + count(CellRuns::isDisturbed) + ofRuns);
    }
    for (Metric own : familyMetrics) {
      Metric.Caution caution = own.caution();
      // Failed requests make the other figures doubtful, but not the count of failures.
      if (caution != null
          && median(own) > caution.above()
          && !metric.name().equals(Figure.FAILURES.name())) {
        doubts.add(own.title() + " " + Units.of(own, median(own)) + ": " + caution.text());
      }
    }
    return doubts;
  }

  private static List<Percentile> mergeLatencies(List<Run> samples) {
    List<Latency> recorded = samples.stream().map(Run::latency).filter(Objects::nonNull).toList();
    if (recorded.isEmpty() || recorded.stream().anyMatch(one -> one.latHistogram() == null)) {
      return List.of();
    }
    Histogram merged = new Histogram(3);
    recorded.forEach(latency -> latency.histogram().ifPresent(merged::add));
    return List.of(0.0, 25.0, 50.0, 75.0, 90.0, 95.0, 98.0, 99.0, 99.5, 99.8, 99.9, 99.97, 99.99)
        .stream()
        .map(percent -> new Percentile(percent, (double) merged.getValueAtPercentile(percent)))
        .toList();
  }
}
