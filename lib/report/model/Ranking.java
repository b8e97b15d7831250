package lib.report.model;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lib.results.Better;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Entrant;
import lib.stats.Judge;
import lib.stats.Standing;

/**
 * The cells of one result set that did the same work at the same thread count, and their standings.
 */
public final class Ranking {
  private final Measure figure;
  private final List<CellRuns> cells;
  private final List<CellRuns> rivals;
  private final List<Standing> standings;
  private final Judge judge;
  private final Optional<Entrant> best;

  Ranking(Measure figure, List<CellRuns> cells, Judge judge) {
    this.figure = figure;
    this.cells = cells;
    this.judge = judge;
    double sign = figure.better() == Better.HIGHER ? -1 : 1;
    List<CellRuns> finished =
        cells.stream()
            .filter(cell -> cell.is(Status.OK) && !cell.implementation().isBaseline())
            .filter(cell -> !cell.sample(figure).isEmpty() && !cell.entrant().criterion().hazard())
            .filter(cell -> cell.spoiled().isEmpty())
            .sorted(Comparator.comparingDouble(cell -> sign * cell.median(figure)))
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

  /** Such as {@code 2 threads}, or {@code 2/12 threads} for two machines. */
  public static String threadsOf(List<Ranking> rankings) {
    List<Integer> counts = rankings.stream().map(Ranking::threads).distinct().toList();
    return counts.size() == 1
        ? Units.counted(counts.getFirst(), "thread")
        : counts.stream().map(String::valueOf).collect(joining("/", "", " threads"));
  }

  /** Such as {@code n=1M}, or {@code n=1M/4M} where the size grew with the threads. */
  public static String sizesOf(List<Ranking> rankings) {
    return rankings.stream()
        .map(ranking -> Units.size(ranking.cells.getFirst().cell().size()))
        .distinct()
        .collect(joining("/", "n=", ""));
  }

  public ReportedSet set() {
    return cells.getFirst().set();
  }

  /** The number of the host that measured it. It is 1 unless shards ran on different hosts. */
  public int host() {
    return set().results().shards().hostOf(cells.getFirst().stored());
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

  public Measure figure() {
    return figure;
  }

  public List<CellRuns> cells() {
    return cells;
  }

  /** The cells that can be compared by the figure, best first. */
  public List<CellRuns> rivals() {
    return rivals;
  }

  public Optional<CellRuns> cellOf(Implementation implementation) {
    return cells.stream().filter(cell -> cell.implementation().equals(implementation)).findFirst();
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

  public List<CellRuns> standing(Standing wanted) {
    return rivals.stream().filter(cell -> standing(cell) == wanted).toList();
  }

  /** Its ratio to the best, within their matches, or NaN if it is compared with no other. */
  public double ratioToBest(CellRuns cell) {
    return best.filter(_ -> rivals.contains(cell))
        .map(leader -> judge.compare(cell.entrant(), leader).shift().ratio())
        .orElse(Double.NaN);
  }

  /** The case's figure, or the live heap for a cell without a usable resident memory figure. */
  public Measure figureOf(CellRuns cell) {
    return cell.entrant().hasOnlyHeapFigure() ? CommonMeasure.HEAP_BYTES_PER_TASK : figure;
  }
}
