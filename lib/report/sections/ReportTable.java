package lib.report.sections;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.stats.Standing;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** A table for people, as plain text that each kind of report escapes and marks in its own way. */
public record ReportTable(String title, List<Entry> headings, List<List<Entry>> rows) {

  public static final String LEGEND =
      "≈ is tied for first. ± is half the width of the 95% interval. † should not be quoted, and"
          + " its case says why.";

  /**
   * What one position in a table holds.
   *
   * @param spread how sure the text is: an interval, or its width
   * @param note a few words shown with the text
   * @param hint the longer story, for a report that has room
   * @param ratio to the best or to a rival, above 1 if it is better, or NaN
   * @param contender whose row or column this heads
   * @param cell whose runs gave the text
   */
  public record Entry(
      String text,
      String spread,
      String note,
      String hint,
      Standing standing,
      double ratio,
      Tone tone,
      @Nullable Contender contender,
      @Nullable CellRuns cell) {
    static final Entry EMPTY = of("");

    public static Entry of(String text) {
      return of(text, "");
    }

    static Entry of(String text, String note) {
      return toned(text, note, Tone.PLAIN);
    }

    static Entry toned(String text, String note, Tone tone) {
      return new Entry(text, "", note, "", Standing.UNRANKED, Double.NaN, tone, null, null);
    }

    static Entry ratio(String text, String interval, String note, double ratio) {
      return new Entry(text, interval, note, "", Standing.UNRANKED, ratio, Tone.PLAIN, null, null);
    }

    Entry hinting(String more) {
      return new Entry(text, spread, note, more, standing, ratio, tone, contender, cell);
    }

    Entry heading(Contender whose) {
      return new Entry(text, spread, note, hint, standing, ratio, tone, whose, cell);
    }

    Entry from(CellRuns runs) {
      return new Entry(text, spread, note, hint, standing, ratio, tone, contender, runs);
    }

    /** The lines that go below the text. */
    public List<String> smallPrint() {
      return Stream.concat(Stream.of(spread), note.lines())
          .filter(line -> !line.isEmpty())
          .toList();
    }

    /** From 6 for the best down to 0 for a tenth of it or less, or -1 if there is no ratio. */
    public long shade() {
      return Double.isNaN(ratio) ? -1 : Math.clamp(Math.round(6 * (1 + Math.log10(ratio))), 0, 6);
    }

    /** The text with its marks for a tie and for doubt. */
    public String marked() {
      String tie = standing == Standing.TIED ? "≈" : "";
      return tie + text + (tone == Tone.DOUBTFUL ? "†" : "");
    }
  }

  /** How far an entry can be trusted. */
  public enum Tone {
    PLAIN,
    DOUBTFUL,
    ABSENT,
    FAILED
  }

  /**
   * This table as several of equal width, each with the first column and at most so many in all. A
   * part leaves out the rows for which it has nothing.
   */
  public List<ReportTable> split(int mostColumns) {
    int columns = headings.size() - 1;
    int parts = Math.ceilDiv(columns, mostColumns - 1);
    if (parts <= 1) {
      return List.of(this);
    }
    List<ReportTable> tables = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      int from = 1 + Math.ceilDiv(part * columns, parts);
      int to = 1 + Math.ceilDiv((part + 1) * columns, parts);
      List<List<Entry>> filled =
          rows.stream()
              .filter(
                  row -> row.subList(from, to).stream().anyMatch(entry -> !entry.text().isEmpty()))
              .map(row -> firstAnd(row, from, to))
              .toList();
      tables.add(new ReportTable(title, firstAnd(headings, from, to), filled));
    }
    return tables;
  }

  private static List<Entry> firstAnd(List<Entry> row, int from, int to) {
    return Stream.concat(Stream.of(row.getFirst()), row.subList(from, to).stream()).toList();
  }

  /** The entries as a report writes them. The headings are row 0, as they need not be unique. */
  public Table table(Function<Entry, String> writing) {
    Table table = Table.create(title);
    for (int column = 0; column < headings.size(); column++) {
      StringColumn texts = StringColumn.create(Integer.toString(column));
      texts.append(writing.apply(headings.get(column)));
      for (List<Entry> row : rows) {
        texts.append(writing.apply(row.get(column)));
      }
      table.addColumns(texts);
    }
    return table;
  }
}
