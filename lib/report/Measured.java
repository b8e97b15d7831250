package lib.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import lib.results.Cell;
import lib.results.Hazard;
import lib.results.Latency;
import lib.results.Meta;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Sample;
import org.HdrHistogram.Histogram;

/** A cell with all of its runs. It has none if a partial set did not reach it. */
final class Measured {
  /** Identical processes differ by up to 9% on a quiet machine. */
  static final double NOISY_CV_PCT = 10;

  private static final List<Status> WORST_FIRST =
      List.of(Status.INVALID, Status.ERROR, Status.TIMEOUT, Status.OK, Status.SKIPPED);

  private final Contender contender;
  private final Cell cell;
  private final List<Run> runs;
  private final Optional<Status> status;
  private final List<Run> samples;
  private final Map<Metric, Sample> metrics = new ConcurrentHashMap<>();
  private final List<Percentile> latencies;

  Measured(Contender contender, Cell cell, List<Run> runs) {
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
  record Percentile(double percent, double nanoseconds) {}

  Contender contender() {
    return contender;
  }

  Cell cell() {
    return cell;
  }

  List<Run> samples() {
    return samples;
  }

  Sample sample(Metric metric) {
    double per = metric == Metric.HANDOFF_NS ? handoffsPerOp() : 1;
    return metrics.computeIfAbsent(
        metric, absent -> Sample.of(samples.stream().mapToDouble(run -> metric.of(run) / per)));
  }

  /** NaN for a case that is not reported per hand-off. */
  private double handoffsPerOp() {
    return contender
        .origin()
        .caseInfo(cell.workload())
        .map(Meta.CaseInfo::handoffsPerOp)
        .map(Integer::doubleValue)
        .orElse(Double.NaN);
  }

  /** The median of the runs, but for a percentile that of their merged histograms, if any. */
  double typical(Metric metric) {
    double percent =
        switch (metric) {
          case P50_NS -> 50;
          case P99_NS -> 99;
          case P999_NS -> 99.9;
          default -> Double.NaN;
        };
    return latencies.stream()
        .filter(point -> point.percent() == percent)
        .mapToDouble(Percentile::nanoseconds)
        .findFirst()
        .orElseGet(() -> sample(metric).median());
  }

  List<Percentile> latencies() {
    return latencies;
  }

  boolean is(Status wanted) {
    return status.equals(Optional.of(wanted));
  }

  boolean wasRun() {
    return !runs.isEmpty();
  }

  boolean failed() {
    return status.filter(Status::isFailure).isPresent();
  }

  String status() {
    return status.map(Status::toString).orElse("pending");
  }

  int expectedRuns() {
    return contender.origin().plan().map(Meta.Plan::reps).orElse(runs.size());
  }

  /** Why the status is not ok. */
  String reason() {
    if (!wasRun()) {
      return "not run yet";
    }
    return runs.stream()
        .filter(run -> run.status() != Status.OK && is(run.status()))
        .map(run -> Objects.requireNonNullElse(run.reason(), "no reason was recorded"))
        .findFirst()
        .orElse("");
  }

  /** What each run of a hazard found. */
  List<Hazard> hazards() {
    return samples.stream()
        .map(Run::hazard)
        .filter(hazard -> hazard != null && hazard.outcome() != null)
        .toList();
  }

  Optional<String> gravestOutcome() {
    return hazards().stream()
        .map(Hazard::outcome)
        .max(Comparator.comparingInt(Hazard.OUTCOMES::indexOf));
  }

  long disturbedRuns() {
    return samples.stream()
        .filter(
            run -> run.conditions() != null && Objects.equals(run.conditions().disturbed(), true))
        .count();
  }

  long unsettledRuns() {
    return samples.stream()
        .filter(run -> run.reading() != null && Objects.equals(run.reading().settled(), false))
        .count();
  }

  boolean isNoisy(Metric figure) {
    return sample(figure).cvPct() > NOISY_CV_PCT;
  }

  /** What makes the figure less sure than it looks, or empty. */
  String doubts(Metric figure) {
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
    if (sample(Metric.FAILED_PCT).median() > 1) {
      doubts.add(
          "overloaded: "
              + Metric.FAILED_PCT.format(typical(Metric.FAILED_PCT))
              + " timed out or were shed, so the latency is a lower bound");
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
