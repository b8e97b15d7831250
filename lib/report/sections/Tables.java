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
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Glossary;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Status;
import lib.results.Wording;

/** The tables of figures: each group's stock runtimes, those by count of CPUs, and the tuned. */
record Tables(View view) {
  static List<Section> of(View view) {
    var tables = new Tables(view);
    Map<String, List<CaseRow>> groups =
        view.rows().stream()
            .collect(
                groupingBy(
                    row -> row.ofCase().info().group().title(), LinkedHashMap::new, toList()));
    List<Section> sections = new ArrayList<>();
    groups.forEach(
        (title, rows) ->
            sections.addAll(
                tables.stock(
                    groups.size() == 1 && title.equals(Group.OTHER.title()) ? "Results" : title,
                    rows)));
    sections.add(tables.tuned());
    return sections;
  }

  private List<Section> stock(String title, List<CaseRow> rows) {
    List<CaseRow> swept =
        rows.stream()
            .filter(row -> !row.ofCase().wording().rows().containsKey(Metrics.SPEEDUP.name()))
            .flatMap(row -> onEachCount(row, false).stream())
            .toList();
    List<CaseRow> onFewer = swept.stream().filter(row -> !isTop(row)).toList();
    List<Contender> ofSweep = columnsOf(onFewer, false);
    List<Contender> columns = new ArrayList<>(columnsOf(rows, false));
    boolean isAllSwept = ofSweep.equals(columns) && swept.size() - onFewer.size() == rows.size();
    // A column that would be nearly empty here is left to the table by count of CPUs.
    columns.removeIf(
        one ->
            ofSweep.contains(one)
                && 4
                        * rows.stream()
                            .filter(
                                row ->
                                    row.cells().containsKey(one)
                                        && !row.cells().get(one).is(Status.SKIPPED))
                            .count()
                    < rows.size()
                && rows.stream()
                    .allMatch(
                        row ->
                            !row.cells().containsKey(one)
                                || row.cells().get(one).is(Status.SKIPPED)
                                || !onEachCount(row, false).isEmpty()));
    var top = new Grid(view, columns, false);
    var byCpus = new Grid(view, ofSweep, false);
    meanRatio(rows, columns).ifPresent(top::add);
    (isAllSwept ? List.<CaseRow>of() : rows).forEach(row -> top.add(row, false));
    swept.forEach(row -> byCpus.add(row, true));
    notesOn(rows, columns).forEach((isAllSwept ? byCpus : top)::note);
    Section ofCounts = byCpus.section(title + ", by count of CPUs", "", lead(""));
    return List.of(
        top.section(title, CaseRow.where(rows), lead("")),
        ofCounts.closing(
            RatioChart.of(view, swept, "by count of CPUs").filter(_ -> !view.model().isSuite())));
  }

  /** A judged row on each count of CPUs, if some tuned or other column has it on several. */
  private List<CaseRow> onEachCount(CaseRow top, boolean tuned) {
    List<CaseRow> rows = new ArrayList<>();
    for (int count :
        top.isJudged() && view.threads() == CaseResults.TOP
            ? top.ofCase().threadCounts()
            : List.<Integer>of()) {
      view.rowsOf(top.ofCase(), count).stream()
          .filter(
              row -> row.metric().equals(top.metric()) && !columnsOf(List.of(row), tuned).isEmpty())
          .forEach(rows::add);
    }
    return rows.stream().allMatch(Tables::isTop) ? List.of() : rows;
  }

  private static boolean isTop(CaseRow row) {
    return row.ofCase().at(CaseResults.TOP).containsAll(row.rankings());
  }

  private static List<Contender> columnsOf(List<CaseRow> rows, boolean tuned) {
    return View.byCoverage(rows).stream()
        .filter(one -> one.isTuned() == tuned)
        .filter(
            one ->
                rows.size() < 4
                    || rows.stream()
                        .anyMatch(
                            row ->
                                row.cells().containsKey(one)
                                    && !row.cells().get(one).is(Status.SKIPPED)))
        .limit(Grid.MOST_COLUMNS)
        .sorted(View.COLUMNS)
        .toList();
  }

  /** What the definitions say of their cases, and then which queue or lock each column used. */
  private static List<String> notesOn(List<CaseRow> rows, List<Contender> columns) {
    List<String> notes = new ArrayList<>();
    for (CaseRow row : rows) {
      Wording wording = row.ofCase().wording();
      String unlike =
          row.ofCase().isUnlike()
              ? row.ofCase().name() + " is not ranked, as its work differs between runtimes."
              : "";
      Stream.of(unlike, wording.note(), wording.remedy())
          .filter(text -> !text.isEmpty())
          .map(row::filled)
          .forEach(notes::add);
    }
    Map<String, Set<String>> users = new LinkedHashMap<>();
    for (Contender column : columns) {
      rows.stream()
          .flatMap(row -> Stream.ofNullable(row.cells().get(column)))
          .flatMap(cell -> Glossary.primitive(cell).stream())
          .forEach(
              used ->
                  users.computeIfAbsent(used, _ -> new LinkedHashSet<>()).add(column.heading()));
    }
    users.forEach((used, names) -> notes.add(String.join(", ", names) + ": " + used + "."));
    return notes;
  }

  /** The published fork-join comparison opens with this: the mean of each time over the best. */
  private Optional<List<Entry>> meanRatio(List<CaseRow> all, List<Contender> columns) {
    List<CaseRow> rows =
        all.stream()
            .filter(
                row ->
                    row.metric().equals(Metrics.RATE)
                        && row.ofCase().info().group().equals(Group.FORK_JOIN))
            .toList();
    if (rows.size() < 2
        || view.rival().isPresent()
        || view.model().sets().stream().anyMatch(ReportedSet::isSmoke)) {
      return Optional.empty();
    }
    List<Entry> line =
        new ArrayList<>(
            List.of(
                Entry.of("Mean ratio to the best time, over these " + rows.size())
                    .hinting("mean ratio to the best")));
    for (Contender column : columns) {
      double sum = 0;
      for (CaseRow row : rows) {
        CellRuns cell = row.cells().get(column);
        sum +=
            cell == null
                ? Double.NaN
                : 1
                    / row.standings(view.model().table().placeOf(cell).ranking(), false)
                        .ratioToBest(cell);
      }
      line.add(Entry.of(Units.of(Metrics.SPEEDUP, sum / rows.size())));
    }
    return Optional.of(line);
  }

  private Section tuned() {
    List<CaseRow> rows =
        view.rows().stream()
            .filter(row -> row.isJudged() || row.metric().inOverview())
            .filter(row -> row.cells().keySet().stream().anyMatch(Contender::isTuned))
            .toList();
    List<Contender> tuned = columnsOf(rows, true);
    Set<Contender> columns = new LinkedHashSet<>();
    for (Contender stock : columnsOf(rows, false)) {
      List<Contender> own =
          tuned.stream()
              .filter(one -> one.stock().equals(stock.impl()) && one.set().equals(stock.set()))
              .toList();
      if (!own.isEmpty() || view.rival().equals(Optional.of(stock.impl()))) {
        columns.add(stock);
        columns.addAll(own);
      }
    }
    columns.addAll(tuned);
    var grid = new Grid(view, List.copyOf(columns), true);
    for (CaseRow row : rows) {
      for (CaseRow fewer : onEachCount(row, true)) {
        // One tuned figure alone compares with no other, so it is left to the details.
        if (!isTop(fewer) && columnsOf(List.of(fewer), true).size() >= Math.min(2, tuned.size())) {
          grid.add(fewer, true);
        }
      }
      grid.add(row, false);
      tuned.stream()
          .flatMap(one -> row.plainPair(one, one.stock()).stream())
          .flatMap(pair -> Why.declared(pair).stream())
          .forEach(cause -> grid.note(cause.text()));
    }
    tuned.forEach(one -> Glossary.cost(one).ifPresent(grid::note));
    return grid.section(
        "How far tuning goes",
        CaseRow.where(rows),
        lead(
            "Each tuned figure is also given as a multiple of the speed, or the memory, of its own"
                + " stock runtime."));
  }

  private List<String> lead(String withoutRival) {
    Optional<Contender> rival =
        view.model().contenders().stream()
            .filter(one -> view.rival().equals(Optional.of(one.impl())))
            .findFirst();
    String lead =
        rival
            .map(one -> "Each is a multiple of the figure of " + one.title() + ".")
            .orElse(withoutRival);
    return lead.isEmpty() ? List.of() : List.of(lead);
  }
}
