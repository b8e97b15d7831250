package lib.report.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.results.Conditions;
import lib.results.Figure;
import lib.results.Hazard;
import lib.results.Identity;
import lib.results.Latency;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Run;
import lib.results.Status;
import lib.results.Wait;
import lib.stats.Entrant;
import lib.stats.Sample;
import org.HdrHistogram.Histogram;

/** A cell with all of its runs. It has none if a partial set did not reach it. */
public final class CellRuns {
  /** A figure is marked as doubtful if its interval's ends differ by more than this factor. */
  public static final int WIDEST_INTERVAL = 4;

  /** A load generator's lag up to this is normal timer slack. */
  private static final double LONGEST_USUAL_LAG_NS = 1e6;

  /** If the hypervisor takes this much of the time, that alone can decide the p99. */
  private static final double MOST_STEAL_PCT = 1;

  private static final List<Status> WORST_FIRST =
      List.of(Status.INVALID, Status.ERROR, Status.TIMEOUT, Status.OK, Status.SKIPPED);

  private final Implementation implementation;
  private final ShownCell shown;
  private final List<Run> runs;
  private final List<FamilyMeasure> familyMeasures;
  private final Optional<Status> status;
  private final Entrant entrant;

  private final Map<Measure, Sample> measures = new ConcurrentHashMap<>();
  private final List<Percentile> latencies;

  CellRuns(
      Implementation implementation,
      ShownCell shown,
      List<FamilyMeasure> familyMeasures,
      Entrant.Criterion criterion) {
    this.familyMeasures = familyMeasures;
    this.implementation = implementation;
    this.shown = shown;
    this.runs = shown.runs();
    this.status = runs.stream().map(Run::status).min(Comparator.comparingInt(WORST_FIRST::indexOf));
    this.entrant =
        new Entrant(
            criterion,
            Entrant.Tasks.of(implementation.isJvm(), implementation.usesOsThreads()),
            runs);
    this.latencies = mergeLatencies(samples());
  }

  /** The latency that this percentage of all the runs' timed operations did not exceed. */
  public record Percentile(double percent, double nanoseconds) {}

  public Implementation implementation() {
    return implementation;
  }

  public ReportedSet set() {
    return implementation.set();
  }

  public Entrant entrant() {
    return entrant;
  }

  /** The measure that reads and formats this figure. An undeclared one is shown as a count. */
  public Measure measureOf(Figure figure) {
    return shown
        .score()
        .filter(_ -> figure.equals(Figure.RATE))
        .<Measure>map(ScoreMeasure::new)
        .or(() -> CommonMeasure.of(figure))
        .or(
            () ->
                familyMeasures.stream().filter(own -> own.name().equals(figure.name())).findFirst())
        .orElseGet(
            () ->
                new FamilyMeasure(
                    new Metric(
                        figure.name(),
                        figure.name(),
                        Metric.COUNT,
                        entrant.criterion().better(),
                        false,
                        null)));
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
  public List<FamilyMeasure> familyMeasures() {
    return familyMeasures;
  }

  public Sample sample(Measure measure) {
    return measures.computeIfAbsent(measure, absent -> Sample.of(samples(), measure::of));
  }

  /** The median over its runs, which is the value that every table and chart shows. */
  public double median(Measure measure) {
    return sample(measure).median();
  }

  /** The median of the family's metric with this name, or NaN. */
  public double median(String metric) {
    return familyMeasures.stream()
        .filter(measure -> measure.name().equals(metric))
        .mapToDouble(this::median)
        .findFirst()
        .orElse(Double.NaN);
  }

  /** A percentile of the runs' merged histograms, or NaN if any run has none. */
  public double pooled(double percent) {
    return latencies.stream()
        .filter(point -> point.percent() == percent)
        .mapToDouble(Percentile::nanoseconds)
        .findFirst()
        .orElse(Double.NaN);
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
    int reps = implementation.set().plan().map(Meta.Plan::reps).orElse(runs.size());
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

  public long disturbedRuns() {
    return samples().stream().filter(CellRuns::isDisturbed).count();
  }

  public long unsettledRuns() {
    return samples().stream().filter(CellRuns::isUnsettled).count();
  }

  public static boolean isDisturbed(Run run) {
    return run.conditions() != null && Objects.equals(run.conditions().disturbed(), true);
  }

  public static boolean isUnsettled(Run run) {
    return run.reading() != null && Objects.equals(run.reading().settled(), false);
  }

  /** Whether the measure is meaningful for this cell. See {@link Entrant#isShownBy}. */
  public boolean isShownBy(Measure measure) {
    return !(measure instanceof CommonMeasure common)
        || common.figure().map(entrant::isShownBy).orElse(true);
  }

  private boolean isWide(Measure figure) {
    Sample sample = sample(figure);
    return sample.hasInterval()
        ? sample.high() > WIDEST_INTERVAL * sample.low()
        : sample.size() > 1 && sample.max() > WIDEST_INTERVAL * sample.min();
  }

  /** Why the cell is not ranked, if a late generator or the hypervisor distorted its latency. */
  public Optional<String> spoiled() {
    if (!entrant.criterion().figure().equals(Figure.LATENCY) || entrant.criterion().hazard()) {
      return Optional.empty();
    }
    double lag = median("lag_p99_ns");
    if (lag > LONGEST_USUAL_LAG_NS && 2 * lag > median(CommonMeasure.P99_NS)) {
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

  /** Whether its status is ok and it has a meaningful value of this measure. */
  public boolean has(Measure measure) {
    return is(Status.OK) && isShownBy(measure) && !sample(measure).isEmpty();
  }

  /** Why the figure is too unsure to be quoted, or empty. */
  public String doubts(Measure figure) {
    List<String> doubts = new ArrayList<>(spoiled().stream().toList());
    if (isWide(figure)) {
      String what = sample(figure).hasInterval() ? "its interval spans" : "its runs span";
      doubts.add(what + " more than a factor of " + WIDEST_INTERVAL);
    }
    if (2 * unsettledRuns() > samples().size()) {
      doubts.add(
          "warm-up did not settle in "
              + unsettledRuns()
              + " of "
              + Units.counted(samples().size(), "run"));
    }
    // A caution about failed requests makes the other figures doubtful, but not the failure count.
    boolean countsFailures = figure.declaration().name().equals(Figure.FAILURES.name());
    for (FamilyMeasure own : familyMeasures) {
      Metric.Caution caution = own.declaration().caution();
      if (!countsFailures && caution != null && median(own) > caution.above()) {
        doubts.add(own.title() + " " + own.format(median(own)) + ": " + caution.text());
      }
    }
    return String.join("; ", doubts);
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
