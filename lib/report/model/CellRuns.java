package lib.report.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import lib.results.Cell;
import lib.results.Latency;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Sample;
import org.HdrHistogram.Histogram;

/** A cell with all of its runs. It has none if a partial set did not reach it. */
public final class CellRuns {
  /** Identical processes differ by up to 9% on a quiet machine. */
  public static final double NOISY_CV_PCT = 10;

  private static final List<Status> WORST_FIRST =
      List.of(Status.INVALID, Status.ERROR, Status.TIMEOUT, Status.OK, Status.SKIPPED);

  private final Contender contender;
  private final Cell cell;
  private final List<Run> runs;
  private final List<FamilyMeasure> familyMeasures;
  private final Optional<Status> status;
  private final List<Run> samples;
  private final Map<Measure, Sample> measures = new ConcurrentHashMap<>();
  private final List<Percentile> latencies;

  CellRuns(Contender contender, Cell cell, List<Run> runs, List<FamilyMeasure> familyMeasures) {
    this.familyMeasures = familyMeasures;
    this.contender = contender;
    this.cell = cell;
    this.runs = runs;
    this.status = runs.stream().map(Run::status).min(Comparator.comparingInt(WORST_FIRST::indexOf));
    // One wrong answer voids the cell: its other runs may have been wrong unnoticed.
    this.samples =
        is(Status.INVALID)
            ? List.of()
            : runs.stream().filter(run -> run.status() == Status.OK).toList();
    this.latencies = mergeLatencies(samples);
  }

  /** The latency that this percentage of all the runs' timed operations did not exceed. */
  public record Percentile(double percent, double nanoseconds) {}

  public Contender contender() {
    return contender;
  }

  public Cell cell() {
    return cell;
  }

  public List<Run> samples() {
    return samples;
  }

  /** The numbers that its family records, declared or not. */
  public List<FamilyMeasure> familyMeasures() {
    return familyMeasures;
  }

  public Sample sample(Measure measure) {
    return measures.computeIfAbsent(measure, absent -> Sample.of(samples, measure::of));
  }

  /** The cell's one value of a measure, which every table and chart shows. */
  public double median(Measure measure) {
    return sample(measure).median();
  }

  /** Of the family's metric of this name, or NaN. */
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
    return contender.set().plan().map(Meta.Plan::reps).orElse(runs.size());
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

  /** The outcome of each sample that has one. */
  public List<String> outcomes() {
    return samples.stream().flatMap(run -> run.text("outcome").stream()).toList();
  }

  /** The declarations of the metrics whose caution applies to this cell. */
  public List<Metric> cautioned() {
    return familyMeasures.stream()
        .filter(
            measure ->
                measure.declaration().caution() instanceof Metric.Caution caution
                    && median(measure) > caution.above())
        .map(FamilyMeasure::declaration)
        .toList();
  }

  public long disturbedRuns() {
    return samples.stream()
        .filter(
            run -> run.conditions() != null && Objects.equals(run.conditions().disturbed(), true))
        .count();
  }

  public long unsettledRuns() {
    return samples.stream()
        .filter(run -> run.reading() != null && Objects.equals(run.reading().settled(), false))
        .count();
  }

  public boolean isNoisy(Measure figure) {
    return sample(figure).cvPct() > NOISY_CV_PCT;
  }

  /** What makes the figure less sure than it looks, or empty. */
  public String doubts(Measure figure) {
    List<String> doubts = new ArrayList<>();
    if (isNoisy(figure)) {
      doubts.add("noisy: runs vary by " + Math.round(sample(figure).cvPct()) + "%");
    }
    String ofAll = " of " + Units.counted(samples.size(), "run");
    if (unsettledRuns() > 0) {
      doubts.add("unsettled: warm-up did not settle in " + unsettledRuns() + ofAll);
    }
    if (disturbedRuns() > 0) {
      doubts.add("disturbed: other load during " + disturbedRuns() + ofAll);
    }
    for (Metric metric : cautioned()) {
      String value = Units.of(metric.unit(), median(metric.name()));
      doubts.add(
          metric.title() + " " + value + ": " + Objects.requireNonNull(metric.caution()).text());
    }
    if (is(Status.OK) && samples.size() < expectedRuns()) {
      doubts.add("only " + samples.size() + " of " + expectedRuns() + " runs");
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
