package lib.report.write.page;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import lib.report.model.CellRuns;
import lib.report.model.Implementation;
import lib.report.model.ReportModel;
import lib.report.sections.Glossary;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.Shortlist;
import org.jspecify.annotations.Nullable;

/** Gives the template each entry's link target, series and CSS classes. */
public final class Anchors {
  private final Map<Implementation, Series> series = new LinkedHashMap<>();
  private final Map<CellRuns, Integer> cells = new HashMap<>();
  private final Map<CellRuns, Integer> cases = new HashMap<>();

  private final ReportModel model;

  Anchors(ReportModel model) {
    this.model = model;
    model.implementations().forEach(one -> series.put(one, Series.of(model, one)));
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

  public String about(Series one) {
    return Glossary.describe(model, one.implementation());
  }

  public Series series(Implementation implementation) {
    return Objects.requireNonNull(series.get(implementation));
  }

  /** The index of the series that an entry heads, or empty. */
  public String headedBy(Entry entry) {
    return entry.implementation() == null
        ? ""
        : Integer.toString(series(entry.implementation()).index());
  }

  /** The index of the series whose row this is, or empty. */
  public String owner(List<Entry> row) {
    return row.stream().map(this::headedBy).collect(joining());
  }

  /** The HTML id of a cell's runs. Empty for null, and for a cell of {@code --baseline}. */
  public String runs(@Nullable CellRuns cell) {
    return cells.containsKey(cell) ? "runs" + cells.get(cell) : "";
  }

  /** The id of a cell's case, or empty. */
  public String ofCase(@Nullable CellRuns cell) {
    return cases.containsKey(cell) ? "case" + cases.get(cell) : "";
  }

  /** The CSS classes of an entry. */
  public String look(Entry entry) {
    // From 6 for the best down to 0 for a tenth of it or less.
    String shade =
        Double.isNaN(entry.ratio())
            ? ""
            : " shade" + Math.clamp(Math.round(6 * (1 + Math.log10(entry.ratio()))), 0, 6);
    String tone =
        entry.tone() == ReportTable.Tone.PLAIN ? "" : entry.tone().name().toLowerCase(Locale.ROOT);
    return (tone + shade + (entry.leads() ? " leads" : "")).strip();
  }

  public String block(Series one) {
    return Shortlist.Block.of(one.implementation()).title;
  }
}
