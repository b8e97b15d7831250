package lib.report.model;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import lib.results.Better;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Entrant;
import lib.stats.Judge;
import lib.stats.Standing;

/**
 * The cells of one result set that did the same work at the same thread count, and their standings.
 */
public final class Ranking {
  private final Metric figure;
  private final List<CellRuns> cells;
  private final List<CellRuns> rivals;
  private final List<Standing> standings;
  private final Judge judge;
  private final Optional<Entrant> best;

  Ranking(Metric figure, List<CellRuns> cells, Judge judge) {
    this.figure = figure;
    this.cells = cells;
    this.judge = judge;
    double sign = figure.better() == Better.HIGHER ? -1 : 1;
    List<CellRuns> finished =
        cells.stream()
            .filter(cell -> cell.is(Status.OK) && !cell.contender().isBaseline())
            .filter(cell -> !cell.sample(figure).isEmpty() && !cell.entrant().criterion().hazard())
            .filter(cell -> cell.spoiled().isEmpty())
            .sorted(Comparator.comparingDouble(cell -> sign * cell.sample(figure).median()))
            .toList();
    this.rivals =
        finished.stream().anyMatch(cell -> cell.entrant().hasOnlyHeapFigure())
            ? List.of()
            : finished;
    List<Entrant> entrants = rivals.stream().map(CellRuns::entrant).toList();
    this.standings = Standing.of(entrants, judge);
    this.best =
        entrants.size() < 2 ? Optional.empty() : Optional.of(Standing.bestOf(entrants, judge));
  }

  /** Such as {@code 2 CPUs}, or {@code 2/12 CPUs} for two machines. */
  public static String cpusOf(List<Ranking> rankings) {
    List<Integer> counts = rankings.stream().map(Ranking::threads).distinct().toList();
    return counts.size() == 1
        ? Units.counted(counts.getFirst(), "CPU")
        : counts.stream().map(String::valueOf).collect(joining("/", "", " CPUs"));
  }

  /** The standings of some of its cells among themselves. */
  public Ranking among(Predicate<CellRuns> chosen) {
    return new Ranking(figure, cells.stream().filter(chosen).toList(), judge);
  }

  /** Whether no rival beats it, while some other is beaten. */
  public boolean isLedBy(CellRuns cell) {
    return List.of(Standing.WINNER, Standing.TIED).contains(standing(cell))
        && standings.contains(Standing.BEHIND);
  }

  public int host() {
    return cells.getFirst().host();
  }

  public ReportedSet set() {
    return cells.getFirst().set();
  }

  /** Whether the first is known to be better than the second. */
  public boolean leads(CellRuns one, CellRuns other) {
    return judge.compare(one.entrant(), other.entrant()).verdict() == Comparison.Verdict.FASTER;
  }

  public int threads() {
    return cells.getFirst().cell().threads();
  }

  public Judge judge() {
    return judge;
  }

  public Metric figure() {
    return figure;
  }

  public List<CellRuns> cells() {
    return cells;
  }

  /** The cells that can be compared by the figure, best first. */
  public List<CellRuns> rivals() {
    return rivals;
  }

  public Optional<CellRuns> cellOf(Contender contender) {
    return cells.stream().filter(cell -> cell.contender().equals(contender)).findFirst();
  }

  public Optional<CellRuns> cellOf(String impl) {
    return cells.stream().filter(cell -> cell.cell().impl().equals(impl)).findFirst();
  }

  public boolean isRanked() {
    return standings.stream().anyMatch(standing -> standing != Standing.UNRANKED);
  }

  public Standing standing(CellRuns cell) {
    int place = rivals.indexOf(cell);
    return place < 0 ? Standing.UNRANKED : standings.get(place);
  }

  /** Its ratio to the best, within their matches, or NaN if it is compared with no other. */
  public double ratioToBest(CellRuns cell) {
    return best.filter(_ -> rivals.contains(cell))
        .map(leader -> judge.compare(cell.entrant(), leader).shift().ratio())
        .orElse(Double.NaN);
  }

  /** The case's figure, or the live heap for a cell without a usable resident memory figure. */
  public Metric figureOf(CellRuns cell) {
    return cell.entrant().hasOnlyHeapFigure() ? Metrics.HEAP_BYTES_PER_TASK : figure;
  }
}
