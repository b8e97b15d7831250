package lib.report.sections;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lib.report.model.CaseResults;
import lib.report.model.Contender;
import lib.report.model.Pair;
import lib.report.sections.ReportTable.Entry;
import lib.results.Metrics;

/** A kind of work, and its cases. A case that declares none is a kind of its own. */
record Kind(String title, boolean isDeclared, List<CaseRow> rows) {
  private static final int MOST_COLUMNS = 7;

  /** Unless {@code merged}, each case is a kind of its own. */
  static List<Kind> allOf(List<CaseRow> rows, boolean merged) {
    Map<Object, Kind> kinds = new LinkedHashMap<>();
    for (CaseRow row : rows.stream().filter(CaseRow::isJudged).toList()) {
      CaseResults ofCase = row.ofCase();
      String kind = ofCase.wording().kind();
      boolean isDeclared =
          merged && !kind.isEmpty() && ofCase.telling().isEmpty() && Metrics.isSpeed(row.metric());
      String title = isDeclared ? ofCase.titleFrom(kind, row.rankings().getFirst()) : row.title();
      Object key = isDeclared ? title : List.of(ofCase.key(), row.metric());
      kinds.computeIfAbsent(key, _ -> new Kind(title, isDeclared, new ArrayList<>())).rows.add(row);
    }
    return List.copyOf(kinds.values());
  }

  /** The worst first. */
  List<Pair> pairs(Contender one, String base) {
    return rows.stream()
        .flatMap(row -> row.plainPair(one, base).stream())
        .sorted(Comparator.comparingDouble(pair -> pair.shift().ratio()))
        .toList();
  }

  private static List<Kind> tabled(View view) {
    String base = view.base();
    List<Contender> stock = view.others().stream().filter(one -> !one.isTuned()).toList();
    return allOf(view.rows(), true).stream()
        .filter(kind -> kind.isDeclared && stock.stream().anyMatch(one -> kind.has(one, base)))
        .toList();
  }

  /** The stock runtimes in the table. With one kind there is none, and the findings say it all. */
  static List<Contender> columns(View view) {
    String base = view.base();
    List<Kind> kinds = tabled(view);
    return view.others().stream()
        .filter(one -> kinds.size() > 1 && !one.isTuned() && !one.isBaseline())
        .filter(
            one -> 4 * kinds.stream().filter(kind -> kind.has(one, base)).count() >= kinds.size())
        .limit(MOST_COLUMNS)
        .sorted(View.COLUMNS)
        .toList();
  }

  static Section table(View view) {
    String base = view.base();
    List<Contender> columns = columns(view);
    var grid = new Grid(view, columns, false);
    Set<String> bases = new LinkedHashSet<>();
    Set<String> remarks = new LinkedHashSet<>(List.of("A range spans the cases of its row."));
    for (Kind kind : tabled(view)) {
      int cases = columns.stream().mapToInt(one -> kind.pairs(one, base).size()).max().orElse(0);
      List<Entry> line =
          new ArrayList<>(
              List.of(Entry.of(kind.title, cases > 1 ? cases + " cases" : "").hinting(kind.title)));
      for (Contender column : columns) {
        List<Pair> pairs = kind.pairs(column, base);
        line.add(
            pairs.isEmpty()
                ? Entry.EMPTY
                : Figures.of(pairs)
                    .noting(pairs.size() < cases ? pairs.size() + " of " + cases : ""));
        pairs.forEach(pair -> bases.add(pair.base().contender().title()));
        pairs.forEach(pair -> Claims.ifPaired(pair).ifPresent(remarks::add));
      }
      if (cases > 0) {
        grid.add(line);
      }
    }
    String lead = "Speed as a multiple of that of " + String.join(" or ", bases) + ".";
    return grid.section(
        "Speed by kind of work", view.where(), List.of(lead, String.join(" ", remarks)));
  }

  private boolean has(Contender one, String base) {
    return !pairs(one, base).isEmpty();
  }
}
