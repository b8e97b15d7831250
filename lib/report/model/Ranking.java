package lib.report.model;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Standing;

/**
 * The cells of one result set that did the same work at the same thread count, and their standings.
 */
public final class Ranking {
  private final Measure figure;
  private final List<CellRuns> cells;
  private final List<CellRuns> rivals;
  private final List<Standing> standings;

  Ranking(Measure figure, List<CellRuns> cells) {
    this.figure = figure;
    this.cells = cells;
    List<CellRuns> finished =
        cells.stream()
            .filter(cell -> cell.is(Status.OK) && !cell.contender().isBaseline())
            .filter(cell -> !cell.sample(figure).isEmpty())
            .sorted(
                Comparator.comparing(
                    cell -> cell.sample(figure), Sample.bestFirst(figure.better())))
            .toList();
    this.rivals = finished.stream().anyMatch(this::hasOnlyHeapFigure) ? List.of() : finished;
    this.standings =
        Standing.of(rivals.stream().map(cell -> cell.sample(figure)).toList(), figure.better());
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
    return cells.getFirst().contender().set();
  }

  /** Which of its set's kinds of host measured it. Only shards can make that other than 1. */
  public int host() {
    return set().results().shards().hostOf(cells.getFirst().cell());
  }

  /** Whether the first is known to be better than the second. */
  public boolean leads(CellRuns one, CellRuns other) {
    return Standing.beats(one.sample(figure), other.sample(figure), figure.better());
  }

  public int threads() {
    return cells.getFirst().cell().threads();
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

  public List<CellRuns> standing(Standing wanted) {
    return rivals.stream().filter(cell -> standing(cell) == wanted).toList();
  }

  /** 1 for the best and less for the rest, or NaN for a cell that is compared with no other. */
  public double ratioToBest(CellRuns cell) {
    if (rivals.size() < 2 || !rivals.contains(cell)) {
      return Double.NaN;
    }
    Sample best = rivals.getFirst().sample(figure);
    return cell.sample(figure).ratioTo(best, figure.better());
  }

  /** The figure to show for a cell. */
  public Measure figureOf(CellRuns cell) {
    return hasOnlyHeapFigure(cell) ? CommonMeasure.HEAP_BYTES_PER_TASK : figure;
  }

  /** The figure that is true of both. */
  public Measure figureOf(CellRuns cell, CellRuns other) {
    return hasOnlyHeapFigure(other) ? CommonMeasure.HEAP_BYTES_PER_TASK : figureOf(cell);
  }

  public boolean hasOnlyHeapFigure(CellRuns cell) {
    return figure == CommonMeasure.BYTES_PER_TASK && cell.hasOnlyHeapFigure();
  }
}
