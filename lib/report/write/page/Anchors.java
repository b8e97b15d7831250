package lib.report.write.page;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.ReportModel;
import lib.report.sections.ReportTable.Entry;

/** Tells the template where on the page an entry leads, and whose it is. */
public final class Anchors {
  private final Map<Contender, Series> series = new LinkedHashMap<>();
  private final Map<CellRuns, Integer> cells = new HashMap<>();
  private final Map<CellRuns, Integer> cases = new HashMap<>();

  Anchors(ReportModel model) {
    model.contenders().forEach(contender -> series.put(contender, Series.of(model, contender)));
    for (int i = 0; i < model.cases().size(); i++) {
      for (CellRuns cell : model.cases().get(i).cells()) {
        cells.put(cell, cells.size());
        cases.put(cell, i);
      }
    }
  }

  public List<Series> all() {
    return List.copyOf(series.values());
  }

  public Series series(Contender contender) {
    return Objects.requireNonNull(series.get(contender));
  }

  /** The index of the series that an entry heads, or empty. */
  public String headedBy(Entry entry) {
    return entry.contender() == null ? "" : Integer.toString(series(entry.contender()).index());
  }

  /** The index of the series whose row this is, or empty. */
  public String owner(List<Entry> row) {
    return row.stream().map(this::headedBy).collect(joining());
  }

  /**
   * The id of the runs behind an entry. It is empty for a baseline's, which are not on the page.
   */
  public String runs(Entry entry) {
    return cells.containsKey(entry.cell()) ? "runs" + cells.get(entry.cell()) : "";
  }

  /** The id of the case that an entry is of, or empty. */
  public String ofCase(Entry entry) {
    return cases.containsKey(entry.cell()) ? "case" + cases.get(entry.cell()) : "";
  }
}
