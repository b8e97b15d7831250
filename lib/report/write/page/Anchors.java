package lib.report.write.page;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lib.report.model.CellRuns;
import lib.report.model.CellTable;
import lib.report.model.Contender;
import lib.report.model.ReportModel;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import org.jspecify.annotations.Nullable;

/** Gives the templates each entry's link target, series and CSS classes. */
public final class Anchors {
  private final Map<Contender, Series> series;
  private final CellTable cells;

  Anchors(ReportModel model) {
    this.series = Series.allOf(model.contenders());
    this.cells = model.table();
  }

  public Collection<Series> all() {
    return series.values();
  }

  public Series series(Contender contender) {
    return Objects.requireNonNull(series.get(contender));
  }

  /** The indexes of the series that these cells are of. */
  public String about(List<CellRuns> some) {
    return some.stream()
        .filter(cells::has)
        .map(cell -> "" + series(cell.contender()).index())
        .distinct()
        .collect(joining(" "));
  }

  /** The index of the series that an entry heads, or empty. */
  public String headedBy(Entry entry) {
    return entry.contender() == null ? "" : "" + series(entry.contender()).index();
  }

  /** The id of a cell's runs. Empty for null, and for a cell of {@code --baseline}. */
  public String runs(@Nullable CellRuns cell) {
    return cell != null && cells.has(cell) ? "runs" + cells.rowOf(cell) : "";
  }

  /** The id of the table of a cell's case on its count of CPUs, or empty. */
  public String ofCase(@Nullable CellRuns cell) {
    return cell != null && cells.has(cell)
        ? "case" + cells.rowOf(cells.placeOf(cell).ranking().cells().getFirst())
        : "";
  }

  /** The CSS classes of an entry. */
  public String look(Entry entry) {
    String tone =
        Map.of(Tone.ABSENT, "absent", Tone.FAILED, "failed")
            .getOrDefault(entry.tone(), entry.leads() ? "leads" : "");
    double log = Math.log(entry.ratio());
    if (Double.isNaN(log)) {
      return tone;
    } else if (entry.text().contains("×")) {
      return tone
          + (log > 0 ? " gain" : " loss")
          + Math.clamp(Math.round(Math.ceil(Math.abs(log) / 0.7)), 0, 3);
    }
    // From 3 for the best down to 0 for a fifth of it or less.
    return tone + " gain" + Math.clamp(Math.round(3 + 1.6 * log), 0, 3);
  }
}
