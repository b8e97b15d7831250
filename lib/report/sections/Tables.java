package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Glossary;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.results.Cause;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/** The tables of figures: each group's stock runtimes, those by count of CPUs, and the tuned. */
record Tables(View view) {
  static List<Section> of(View view) {
    var tables = new Tables(view);
    var groups =
        view.rows().stream().collect(groupingBy(CaseRow::group, LinkedHashMap::new, toList()));
    boolean isUngrouped = groups.keySet().equals(Set.of(Group.OTHER.title()));
    List<Section> all = new ArrayList<>();
    groups.forEach(
        (title, rows) -> all.addAll(tables.stock(isUngrouped ? "Results" : title, rows)));
    all.add(tables.tuned());
    return all;
  }

  private List<Section> stock(String title, List<CaseRow> rows) {
    // A case that shows its speed-up needs no rows for fewer CPUs.
    List<CaseRow> swept =
        rows.stream()
            .filter(row -> !row.ofCase().wording().rows().containsKey(Metrics.SPEEDUP.name()))
            .flatMap(row -> onEachCount(row, false).stream())
            .filter(this::isAsked)
            .toList();
    List<Contender> ofSweep = columnsOf(swept.stream().filter(row -> !row.isTop()).toList(), false);
    List<CaseRow> unswept =
        rows.stream().filter(row -> row.isJudged() && !swept.contains(row)).toList();
    List<Contender> columns = new ArrayList<>(columnsOf(rows, false));
    boolean isAllSwept = ofSweep.equals(columns) && swept.containsAll(rows);
    // A column that would be nearly empty is left to the table by count of CPUs.
    columns.removeIf(
        one ->
            ofSweep.contains(one)
                && unswept.size() > 3
                && unswept.stream().noneMatch(row -> row.ran(one)));
    var top = new Grid(view, columns, false);
    var byCpus = new Grid(view, ofSweep, false);
    if (!isAllSwept) {
      addMeanRatio(top, rows, columns);
      rows.forEach(row -> top.add(row, false));
    }
    swept.forEach(row -> byCpus.add(row, true));
    addNotes(isAllSwept ? byCpus : top, rows, columns);
    Optional<RatioChart> chart = RatioChart.of(view, swept, ofSweep, "by count of CPUs");
    return List.of(
        top.section(title, CaseRow.where(rows), lead()),
        byCpus.section(title + ", by count of CPUs", "", lead()).closing(chart));
  }

  /** Against a rival, only a group's first table keeps the rows that have no ratio. */
  private boolean isAsked(CaseRow row) {
    return view.rival().stream().allMatch(rival -> row.has(one -> one.impl().equals(rival)));
  }

  /** A judged row on each count of CPUs, if the tuned or the other columns have it on several. */
  private List<CaseRow> onEachCount(CaseRow top, boolean tuned) {
    List<CaseRow> rows = new ArrayList<>();
    if (top.isJudged() && view.threads() == CaseResults.TOP) {
      top.ofCase().threadCounts().forEach(count -> rows.addAll(view.rowsOf(top.ofCase(), count)));
    }
    rows.removeIf(row -> !row.metric().equals(top.metric()));
    rows.removeIf(row -> !row.has(one -> one.isTuned() == tuned && !one.isBaseline()));
    return rows.stream().allMatch(CaseRow::isTop) ? List.of() : rows;
  }

  /** A long table leaves out a column that was always skipped. */
  private static List<Contender> columnsOf(List<CaseRow> rows, boolean tuned) {
    return View.byCoverage(rows).stream()
        .filter(one -> one.isTuned() == tuned)
        .filter(one -> rows.size() < 4 || rows.stream().anyMatch(row -> row.ran(one)))
        .limit(Grid.MOST_COLUMNS)
        .sorted(View.COLUMNS)
        .toList();
  }

  /** What the definitions say of their cases, and then which queue or lock each column used. */
  private static void addNotes(Grid grid, List<CaseRow> rows, List<Contender> columns) {
    Map<String, Set<String>> users = new LinkedHashMap<>();
    for (CaseRow row : rows) {
      Wording wording = row.ofCase().wording();
      if (row.ofCase().isUnlike()) {
        grid.note(row.ofCase().name() + " is not ranked, as its work differs between runtimes.");
      }
      grid.note(row.filled(wording.note() + " " + wording.remedy()).strip());
      for (Contender column : columns.stream().filter(row::ran).toList()) {
        Optional<String> used =
            Optional.ofNullable(row.cells().get(column)).flatMap(Glossary::primitive);
        used.ifPresent(
            it -> users.computeIfAbsent(it, _ -> new LinkedHashSet<>()).add(column.heading()));
      }
    }
    users.forEach((used, names) -> grid.note(String.join(", ", names) + ": " + used + "."));
  }

  /** The published fork-join comparison opens with this: the mean of each time over the best. */
  private void addMeanRatio(Grid grid, List<CaseRow> all, List<Contender> columns) {
    List<CaseRow> rows = all.stream().filter(row -> row.metric().equals(Metrics.RATE)).toList();
    boolean isForkJoin = all.getFirst().group().equals(Group.FORK_JOIN.title());
    if (!isForkJoin
        || rows.size() < 2
        || view.rival().isPresent()
        || all.getFirst().first().set().isSmoke()) {
      return;
    }
    Entry name = Entry.of("Mean ratio to the best time, over these " + rows.size());
    List<Entry> line = new ArrayList<>(List.of(name.hinting("mean ratio to the best")));
    for (Contender column : columns) {
      double sum = 0;
      for (CaseRow row : rows) {
        CellRuns cell = row.cells().get(column);
        sum += cell == null ? Double.NaN : 1 / row.standings(cell.set(), columns).ratioToBest(cell);
      }
      line.add(Entry.of(Units.of("×", sum / rows.size())));
    }
    grid.add(line);
  }

  private Section tuned() {
    List<CaseRow> rows =
        view.rows().stream()
            .filter(
                row -> (row.isJudged() || row.metric().inOverview()) && row.has(Contender::isTuned))
            .filter(this::isAsked)
            .toList();
    List<Contender> tuned = columnsOf(rows, true);
    Set<Contender> columns = new LinkedHashSet<>();
    for (Contender stock : columnsOf(rows, false)) {
      List<Contender> own = new ArrayList<>(tuned);
      own.removeIf(one -> !one.stock().equals(stock.impl()) || !one.set().equals(stock.set()));
      if (!own.isEmpty() || view.rival().equals(Optional.of(stock.impl()))) {
        columns.add(stock);
        columns.addAll(own);
      }
    }
    columns.addAll(tuned);
    var grid = new Grid(view, List.copyOf(columns), true);
    if (view.rival().isEmpty()) {
      grid.note(
          "With each tuned figure is its multiple of the speed, or memory, of its own stock"
              + " runtime.");
    }
    for (CaseRow row : rows) {
      if (tuned.size() > 1 && columns.stream().filter(row::ran).count() < 2) {
        continue;
      }
      // One tuned figure alone compares with no other, so it is left to the details.
      List<CaseRow> counts = new ArrayList<>(onEachCount(row, true));
      counts.removeIf(one -> columnsOf(List.of(one), true).size() < Math.min(2, tuned.size()));
      (counts.size() > 1 ? counts : List.of(row)).forEach(one -> grid.add(one, counts.size() > 1));
      for (Contender one : tuned) {
        row.plainPair(one, one.stock())
            .flatMap(Why::declared)
            .map(Cause::text)
            .ifPresent(grid::note);
      }
    }
    tuned.forEach(one -> Glossary.cost(one).ifPresent(grid::note));
    return grid.section("How far tuning goes", CaseRow.where(rows), lead());
  }

  private List<String> lead() {
    return view.model().contenders().stream()
        .filter(one -> view.rival().equals(Optional.of(one.impl())))
        .map(one -> "A ratio is a multiple of the figure of " + one.title() + ".")
        .limit(1)
        .toList();
  }
}
