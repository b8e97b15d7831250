package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Implementation;
import org.jspecify.annotations.Nullable;

/** A table for people, as plain text that each kind of report escapes and marks in its own way. */
public record ReportTable(String title, List<Entry> headings, List<List<Entry>> rows) {
  public static final String UNSURE = "≈";
  public static final String DOUBT = "†";

  /**
   * One position in a table.
   *
   * @param note a few words shown with the text
   * @param hint a longer explanation, such as the page's tooltip
   * @param leads whether no rival clearly beats it, while some other is beaten
   * @param ratio to the best or to a rival, above 1 if it is better, or NaN
   * @param implementation the implementation whose row or column this entry heads
   * @param cell the cell that the text comes from
   */
  public record Entry(
      String text,
      String note,
      String hint,
      boolean leads,
      double ratio,
      Tone tone,
      @Nullable Implementation implementation,
      @Nullable CellRuns cell) {
    static final Entry EMPTY = of("");

    static List<Entry> all(String... texts) {
      return Stream.of(texts).map(Entry::of).toList();
    }

    public static Entry of(String text) {
      return of(text, "");
    }

    static Entry of(String text, String note) {
      return toned(text, note, Tone.PLAIN);
    }

    static Entry toned(String text, String note, Tone tone) {
      return new Entry(text, note, "", false, Double.NaN, tone, null, null);
    }

    /** A number, which is marked if there are doubts about it. */
    static Entry number(String text, String doubts, boolean leads, double ratio) {
      Tone tone = doubts.isEmpty() ? Tone.PLAIN : Tone.DOUBTFUL;
      return new Entry(text, "", doubts, leads, ratio, tone, null, null);
    }

    Entry unranked() {
      return new Entry(text, note, hint, false, Double.NaN, tone, implementation, cell);
    }

    Entry noting(String few) {
      return new Entry(text, few, hint, leads, ratio, tone, implementation, cell);
    }

    Entry hinting(String more) {
      return new Entry(text, note, more, leads, ratio, tone, implementation, cell);
    }

    Entry heading(Implementation whose) {
      return new Entry(text, note, hint, leads, ratio, tone, whose, cell);
    }

    Entry from(CellRuns runs) {
      return new Entry(text, note, hint, leads, ratio, tone, implementation, runs);
    }

    /** The lines that go below the text. */
    public List<String> smallPrint() {
      return note.lines().filter(line -> !line.isEmpty()).toList();
    }

    public String marked() {
      return text + (tone == Tone.DOUBTFUL ? DOUBT : "");
    }
  }

  /** How far an entry can be trusted. */
  public enum Tone {
    PLAIN,
    DOUBTFUL,
    ABSENT,
    FAILED
  }

  /** {@link #DOUBT} if there are any doubts, or else empty. */
  static String markFor(String doubts) {
    return doubts.isEmpty() ? "" : DOUBT;
  }

  /**
   * Explains the marks that occur in the tables or the text. {@code bold} names the leader's mark.
   */
  public static String legend(List<ReportTable> tables, String otherText, String bold) {
    List<Entry> entries =
        tables.stream().flatMap(table -> table.rows.stream()).flatMap(List::stream).toList();
    String all = otherText + entries.stream().map(Entry::marked).collect(joining());
    List<String> sentences = new ArrayList<>();
    if (entries.stream().anyMatch(Entry::leads)) {
      sentences.add(bold + " leads its row: no rival, shown or not, clearly beats it.");
    }
    if (all.contains(UNSURE)) {
      sentences.add(UNSURE + " is too close to call.");
    }
    if (all.contains(DOUBT)) {
      sentences.add(DOUBT + " is too unsure to quote, and its case says why.");
    }
    return String.join(" ", sentences);
  }

  /** This table without the columns, after the first, in which it has nothing. */
  ReportTable withoutEmptyColumns() {
    List<Integer> kept =
        IntStream.range(0, headings.size())
            .filter(at -> at == 0 || rows.stream().anyMatch(row -> !row.get(at).text().isEmpty()))
            .boxed()
            .toList();
    return new ReportTable(
        title,
        kept.stream().map(headings::get).toList(),
        rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
  }
}
