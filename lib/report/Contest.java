package lib.report;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Standing;

/** The cells of one result set that did the same work at the same thread count. */
final class Contest {
  /** With fewer tasks, a JVM's resident memory follows its heap policy more than the tasks. */
  static final long LEAST_FOR_JVM_RESIDENT = 100_000;

  private final Metric figure;
  private final List<Measured> cells;
  private final List<Measured> rivals;
  private final List<Standing> standings;

  Contest(Metric figure, List<Measured> cells) {
    this.figure = figure;
    this.cells = cells;
    List<Measured> finished =
        cells.stream()
            .filter(cell -> cell.is(Status.OK) && !cell.contender().isBaseline())
            .filter(cell -> !cell.sample(figure).isEmpty())
            .sorted(Comparator.comparing(cell -> cell.sample(figure), figure.better().bestFirst()))
            .toList();
    this.rivals = finished.stream().anyMatch(this::hasOnlyHeapFigure) ? List.of() : finished;
    this.standings =
        Standing.of(rivals.stream().map(cell -> cell.sample(figure)).toList(), figure.better());
  }

  /** Such as {@code 2 threads}, or {@code 2/12 threads} for two machines. */
  static String threadsOf(List<Contest> contests) {
    List<Integer> counts = contests.stream().map(Contest::threads).distinct().toList();
    return counts.size() == 1
        ? Units.counted(counts.getFirst(), "thread")
        : counts.stream().map(String::valueOf).collect(joining("/", "", " threads"));
  }

  Origin origin() {
    return cells.getFirst().contender().origin();
  }

  int threads() {
    return cells.getFirst().cell().threads();
  }

  Metric figure() {
    return figure;
  }

  List<Measured> cells() {
    return cells;
  }

  /** The cells that can be compared by the figure, best first. */
  List<Measured> rivals() {
    return rivals;
  }

  Optional<Measured> cellOf(Contender contender) {
    return cells.stream().filter(cell -> cell.contender().equals(contender)).findFirst();
  }

  boolean isRanked() {
    return standings.stream().anyMatch(standing -> standing != Standing.UNRANKED);
  }

  Standing standing(Measured cell) {
    int place = rivals.indexOf(cell);
    return place < 0 ? Standing.UNRANKED : standings.get(place);
  }

  List<Measured> standing(Standing wanted) {
    return rivals.stream().filter(cell -> standing(cell) == wanted).toList();
  }

  /** 1 for the best and less for the rest, or NaN for a cell that is compared with no other. */
  double ratioToBest(Measured cell) {
    if (rivals.size() < 2 || !rivals.contains(cell)) {
      return Double.NaN;
    }
    Sample best = rivals.getFirst().sample(figure);
    return figure.better().ratio(cell.sample(figure), best);
  }

  /** The figure to show for a cell. */
  Metric figureOf(Measured cell) {
    return hasOnlyHeapFigure(cell) ? Metric.HEAP_BYTES_PER_TASK : figure;
  }

  /** The figure that is true of both. */
  Metric figureOf(Measured cell, Measured other) {
    return hasOnlyHeapFigure(other) ? Metric.HEAP_BYTES_PER_TASK : figureOf(cell);
  }

  boolean hasOnlyHeapFigure(Measured cell) {
    return figure == Metric.BYTES_PER_TASK
        && cell.contender().isJvm()
        && (cell.cell().size() < LEAST_FOR_JVM_RESIDENT || hidesItsTasks(cell));
  }

  /** As under ZGC: resident memory grew by far less than the tasks are known to hold. */
  private static boolean hidesItsTasks(Measured cell) {
    return cell.typical(Metric.BYTES_PER_TASK) < 0.75 * cell.typical(Metric.HEAP_BYTES_PER_TASK);
  }
}
