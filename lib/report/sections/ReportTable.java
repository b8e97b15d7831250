package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.report.model.Units;
import lib.stats.Standing;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** A table for people, as plain text that each kind of report escapes and marks in its own way. */
public record ReportTable(String title, List<Entry> headings, List<List<Entry>> rows) {
  public static final String REMARKS = "remarks";
  public static final String LEGEND =
      "≈ is tied for first. † is noisy, unsettled, disturbed or short of runs.";

  /**
   * What one position in a table holds.
   *
   * @param note a few words shown with the text
   * @param hint the longer story, for a report that has room
   * @param ratio to the best, or NaN
   */
  public record Entry(
      String text, String note, String hint, Standing standing, double ratio, Tone tone) {
    static final Entry EMPTY = of("");

    public static Entry of(String text) {
      return of(text, "");
    }

    static Entry of(String text, String note) {
      return new Entry(text, note, "", Standing.UNRANKED, Double.NaN, Tone.PLAIN);
    }

    static Entry toned(String text, String note, Tone tone) {
      return new Entry(text, note, "", Standing.UNRANKED, Double.NaN, tone);
    }

    /** From 6 for the best down to 0 for a tenth of it or less, or -1 if there is no ratio. */
    public long shade() {
      return Double.isNaN(ratio) ? -1 : Math.max(0, Math.round(6 * (1 + Math.log10(ratio))));
    }

    public String ratioText() {
      return Units.times(ratio);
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

  /** This table with a last column of each row's hints, if there are any. */
  public ReportTable withHints() {
    if (rows.stream().allMatch(row -> hints(row).isEmpty())) {
      return this;
    }
    List<List<Entry>> longer = rows.stream().map(row -> plus(row, hints(row))).toList();
    return new ReportTable(title, plus(headings, REMARKS), longer);
  }

  private static String hints(List<Entry> row) {
    return row.stream().map(Entry::hint).collect(joining());
  }

  private static List<Entry> plus(List<Entry> row, String text) {
    return Stream.concat(row.stream(), Stream.of(Entry.of(text))).toList();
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
