package lib.report.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.results.Group;
import lib.results.Status;

/**
 * A case at one size and parameters, with all that was measured of it: a row of a table, and a
 * section of the page.
 *
 * @param telling the parameters shown in its name: those that vary within the report, or differ
 *     from the case's defaults
 * @param hasOtherSizes whether the report has the case at another size too
 * @param inMeans false if the implementations do different work in it, so that means leave it out
 * @param rankings by result set, then by thread count
 */
public record CaseResults(
    CaseKey key,
    List<String> telling,
    boolean hasOtherSizes,
    String description,
    Group group,
    Measure figure,
    boolean inMeans,
    List<Ranking> rankings) {

  /** As a thread count: the highest one at which a result set has the case. */
  public static final int TOP = 0;

  /** Such as {@code spawn 10K} or {@code mpmc capacity=64}. */
  public String name() {
    String size = hasOtherSizes ? " " + Units.size(key.size()) : "";
    return key.workload()
        + size
        + telling.stream()
            .map(param -> " " + Cell.shown(param, key.params().getOrDefault(param, "")))
            .collect(joining());
  }

  /** Names one of its cells, such as {@code spsc, virtual, 2 threads}. */
  public String labelOf(CellRuns cell) {
    String side = cell.implementation().label();
    return cell.set().isSuite()
        ? name()
            + where(cell).map(", "::concat).orElse("")
            + (cell.set().impls().size() > 1 || !cell.set().tag().isEmpty() ? " in " + side : "")
        : name() + ", " + side + ", " + where(cell).orElseThrow();
  }

  /**
   * Such as {@code 2 threads}. A benchmark has threads of its own, so its CPUs are named if they
   * vary.
   */
  public Optional<String> where(CellRuns cell) {
    int count = cell.cell().threads();
    return cell.set().isSuite()
        ? Optional.of(Units.counted(count, "CPU"))
            .filter(_ -> rankings.stream().anyMatch(one -> one.threads() != count))
        : Optional.of(Units.counted(count, "thread"));
  }

  public Optional<Ranking> ranking(ReportedSet set, int threads) {
    return rankings.stream()
        .filter(ranking -> ranking.set().equals(set))
        .filter(ranking -> threads == TOP || ranking.threads() == threads)
        .max(Comparator.comparingInt(Ranking::threads));
  }

  public boolean isTop(Ranking ranking) {
    return ranking(ranking.set(), TOP).equals(Optional.of(ranking));
  }

  /** The rankings at a thread count, or the top ones if no set has that count. */
  public List<Ranking> shownAt(int threads) {
    List<Ranking> exact =
        rankings.stream().filter(ranking -> ranking.threads() == threads).toList();
    return exact.isEmpty() ? rankings.stream().filter(this::isTop).toList() : exact;
  }

  /** This case's rankings of the same sets and thread counts as those of another case. */
  public List<Ranking> alike(List<Ranking> others) {
    return others.stream()
        .flatMap(other -> ranking(other.set(), other.threads()).stream())
        .toList();
  }

  public List<CellRuns> cells() {
    return rankings.stream().flatMap(ranking -> ranking.cells().stream()).toList();
  }

  /**
   * The metrics that its family records. If result sets declare one differently, the first wins.
   */
  public List<FamilyMeasure> familyMeasures() {
    Map<String, FamilyMeasure> byName = new LinkedHashMap<>();
    cells()
        .forEach(cell -> cell.familyMeasures().forEach(own -> byName.putIfAbsent(own.name(), own)));
    return List.copyOf(byName.values());
  }

  /**
   * Whether some cell has no usable resident memory figure, so that the live heap must be shown.
   */
  public boolean needsHeap() {
    return cells().stream().anyMatch(cell -> cell.entrant().hasOnlyHeapFigure());
  }

  /**
   * The measures that get a row in the overview: the case's figure, the live heap if needed, and
   * the metrics that the family marked for the overview.
   */
  public List<Measure> rowMeasures() {
    List<Measure> measures = new ArrayList<>(List.of(figure));
    if (needsHeap()) {
      measures.add(CommonMeasure.HEAP_BYTES_PER_TASK);
    }
    familyMeasures().stream()
        .filter(
            own ->
                own.declaration().inOverview()
                    && !own.equals(figure)
                    && cells().stream().anyMatch(cell -> cell.has(own)))
        .forEach(measures::add);
    return measures;
  }

  /** Hazard cases report ok, degraded or deadlock, and are not ranked. */
  public boolean isHazard() {
    return rankings.getFirst().cells().getFirst().entrant().criterion().hazard();
  }

  /** A cell's rate over that of its set's baseline, or NaN if there is none. */
  public double speedupOverBaseline(CellRuns cell) {
    return speedup(cell, other -> other.isBaseline() && other.set().equals(cell.set()));
  }

  /** A cell's rate over its own rate on the fewest threads, or NaN with only one thread count. */
  public double speedupOverFewestThreads(CellRuns cell) {
    boolean swept =
        onHostOf(cell).map(Ranking::threads).distinct().count() > 1
            && rankings.stream().anyMatch(ranking -> !isTop(ranking));
    return swept ? speedup(cell, cell.implementation()::equals) : Double.NaN;
  }

  private Stream<Ranking> onHostOf(CellRuns cell) {
    int host = cell.set().results().shards().hostOf(cell.stored());
    return rankings.stream().filter(ranking -> ranking.host() == host);
  }

  /** A cell's rate over that of the {@code base} cell with the fewest threads on the same host. */
  private double speedup(CellRuns cell, Predicate<Implementation> base) {
    return onHostOf(cell)
        .flatMap(ranking -> ranking.cells().stream())
        .filter(
            other -> base.test(other.implementation()) && other.is(Status.OK) && cell.is(Status.OK))
        .mapToDouble(other -> cell.median(CommonMeasure.RATE) / other.median(CommonMeasure.RATE))
        .findFirst()
        .orElse(Double.NaN);
  }
}
