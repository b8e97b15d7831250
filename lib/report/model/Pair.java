package lib.report.model;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.stream.Stream;
import lib.results.Hazard;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Judge;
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
    return new Pair(
        ofCase,
        cell,
        base,
        base.cell().impl(),
        base.set().isSuite() ? base.implementation().label() : base.cell().impl(),
        judge.compare(cell.entrant(), base.entrant()));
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
  public Measure figure() {
    return cell.measureOf(ruling.figure());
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

  /** Why the ratio is too unsure to quote: the doubts of both sides, or empty. */
  public String doubts() {
    return Stream.of(cell, base)
        .filter(side -> !side.doubts(figure()).isEmpty())
        .map(side -> side.implementation().label() + ": " + side.doubts(figure()))
        .collect(joining("; "));
  }

  /**
   * Whether the ratio of the two medians is far from the judged ratio, as when the machine drifts.
   */
  public boolean mediansMislead() {
    double ofMedians = Math.log(cell.median(figure()) / base.median(figure()));
    double judged = Math.log(figure().multiple(shift().ratio()));
    double gap = Math.abs(ofMedians - judged);
    return !isBroken()
        && Double.isFinite(gap)
        && figure() != CommonMeasure.OUTCOME
        && gap > Math.max(Math.log(1.01), Math.min(Math.abs(judged) / 2, Math.log(1.25)));
  }

  public String label() {
    return cell.set().isSuite() ? name() : ofCase.labelOf(cell);
  }

  /** Its case, and for a benchmark its CPUs if they vary. */
  public String name() {
    return ofCase.name()
        + ofCase.where(cell).filter(_ -> cell.set().isSuite()).map(", "::concat).orElse("");
  }
}
