package lib.report.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.results.Better;
import lib.results.Hazard;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Judge;
import lib.stats.Sample;
import lib.stats.Shift;

/**
 * A cell and the one that it is compared with, with the judge's ruling on them.
 *
 * @param baseName the base's name in a CSV file: its implementation, or the baseline's result set
 * @param baseLabel the same for a reader
 */
public record Pair(
    CaseResults ofCase,
    CellRuns cell,
    CellRuns base,
    String baseName,
    String baseLabel,
    Judge.Ruling ruling) {
  /** Two cells of one ranking. */
  public static Pair of(CaseResults ofCase, Judge judge, CellRuns cell, CellRuns base) {
    String name = base.cell().impl();
    String label = base.set().isSuite() ? base.contender().label() : name;
    return new Pair(ofCase, cell, base, name, label, judge.compare(cell.entrant(), base.entrant()));
  }

  /** Empty unless both worked and can be ranked, and there is a ratio. */
  public static Optional<Pair> ofRivals(
      CaseResults ofCase, Judge judge, CellRuns cell, CellRuns base) {
    boolean ranked =
        Stream.of(cell, base).allMatch(side -> side.is(Status.OK) && side.spoiled().isEmpty());
    return cell.equals(base) || !ranked || ofCase.isHazard()
        ? Optional.empty()
        : Optional.of(of(ofCase, judge, cell, base)).filter(pair -> !pair.lacksFigure());
  }

  /** The figure that the verdict is about. */
  public Metric figure() {
    return cell.metricOf(ruling.figure());
  }

  /** A side's figures, in the unit of the judged cell. */
  public Sample sampleOf(CellRuns side) {
    return Sample.of(side.samples(), run -> cell.valueIn(run, figure()));
  }

  /** A side's median, as text. */
  public String figureOf(CellRuns side) {
    return Units.of(figure(), sampleOf(side).median());
  }

  /** Turns "times better" into a ratio of values, by inverting it where lower is better. */
  public double multiple(double timesBetter) {
    return figure().better() == Better.HIGHER ? timesBetter : 1 / timesBetter;
  }

  /** Its ratio: {@code 0.760×} for a rate, and else such as {@code 3.80× the memory}. */
  public String times() {
    String number = Units.times(multiple(shift().ratio()));
    return figure().equals(Metrics.RATE) || number.isEmpty()
        ? number
        : number + " the " + Units.noun(figure());
  }

  /** Why the ratio is unsure, or empty. It can be sure although the runs of each side vary. */
  public String doubts() {
    List<String> doubts = new ArrayList<>();
    if (shift().high() > CellRuns.WIDEST_INTERVAL * shift().low()) {
      doubts.add("the ratio's interval spans more than a factor of " + CellRuns.WIDEST_INTERVAL);
    }
    for (CellRuns side : List.of(cell, base)) {
      String whose = side.equals(cell) ? "" : "for " + side.contender().title() + ", ";
      side.conditions(figure()).forEach(doubt -> doubts.add(whose + doubt));
    }
    return String.join("; ", doubts);
  }

  public Comparison comparison() {
    return ruling.comparison();
  }

  public Shift shift() {
    return ruling.shift();
  }

  /** The verdict as a word. For a broken pair, it is the cell's status or {@code deadlock}. */
  public String verdict() {
    if (isBroken()) {
      return cell.is(Status.OK) ? Hazard.DEADLOCK : cell.status();
    }
    return isCold() ? "cold" : ruling.verdict().toString();
  }

  public boolean is(Comparison.Verdict wanted) {
    return !isBroken() && !isCold() && ruling.verdict() == wanted;
  }

  /** Whether the cell failed, was skipped or deadlocked, while its base did not. */
  public boolean isBroken() {
    boolean fails =
        cell.wasRun() && !cell.is(Status.OK) && (base.is(Status.OK) || cell.samples().isEmpty());
    return !base.samples().isEmpty() && (fails || (deadlocks(cell) && !deadlocks(base)));
  }

  private boolean deadlocks(CellRuns side) {
    return side.outcomes().contains(Hazard.DEADLOCK);
  }

  public Judge.Sides sides() {
    return new Judge.Sides(cell.entrant(), base.entrant());
  }

  /** Whether a regression is neither shown nor ruled out. */
  public boolean isOpen() {
    return is(Comparison.Verdict.UNCLEAR) || is(Comparison.Verdict.SCREENED);
  }

  /** Whether a side was timed with no warm-up. */
  public boolean isCold() {
    return !isBroken() && (cell.entrant().isCold() || base.entrant().isCold());
  }

  /** Whether it comes from a smoke run with too few runs to test. Its figures are then hidden. */
  public boolean isOnlySmoke() {
    return cell.set().isSmoke() && !shift().isTested() && !ofCase.isHazard();
  }

  /** Whether it has runs but no ratio, as when a figure was not recorded. */
  public boolean lacksFigure() {
    return cell.is(Status.OK) && Double.isNaN(shift().ratio());
  }

  /** Whether it is known that one of the two is better. */
  public boolean differs() {
    return is(Comparison.Verdict.FASTER) || is(Comparison.Verdict.SLOWER);
  }

  /**
   * Whether the ratio of the two medians is far from the judged ratio, as when the machine drifts.
   */
  public boolean mediansMislead() {
    double ofMedians = Math.log(sampleOf(cell).median() / sampleOf(base).median());
    double judged = Math.log(multiple(shift().ratio()));
    double apart = Math.abs(ofMedians - judged);
    return !isBroken()
        && Double.isFinite(apart)
        && !figure().equals(Metrics.OUTCOME)
        && apart > Math.max(Math.log(1.01), Math.min(Math.abs(judged) / 2, Math.log(1.25)));
  }

  public String label() {
    return cell.set().isSuite() ? name() : ofCase.labelOf(cell);
  }

  /** Its case, and its CPUs if they vary. */
  public String name() {
    return ofCase.nameWithCpus(cell);
  }
}
