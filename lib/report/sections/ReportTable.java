package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Ranking;
import org.jspecify.annotations.Nullable;

/** A table for people, as plain text that each kind of report escapes and marks in its own way. */
public record ReportTable(List<Entry> headings, List<List<Entry>> rows) {
  public static final String DOUBT = "†";

  /** An entry with more letters than this is a phrase, which may wrap. */
  public static final int LONGEST_FIGURE = 26;

  static final String CLOSE = "≈";
  static final ReportTable EMPTY = new ReportTable(List.of(), List.of());

  /**
   * One position in a table.
   *
   * @param note a few words shown with the text
   * @param hint a longer explanation, or for a row's name a shorter form
   * @param leads whether no rival clearly beats it, while some other is beaten
   * @param ratio to the best or to a rival, above 1 if it is better, or NaN
   * @param contender the one whose row or column this entry heads
   * @param cell the cell that the text comes from
   */
  public record Entry(
      String text,
      String note,
      String hint,
      boolean leads,
      double ratio,
      Tone tone,
      @Nullable Contender contender,
      @Nullable CellRuns cell) {
    static final Entry EMPTY = of("");

    static List<Entry> all(String... texts) {
      return Stream.of(texts).map(Entry::of).toList();
    }

    static Entry of(String text) {
      return of(text, "");
    }

    static Entry of(String text, String note) {
      return toned(text, note, Tone.PLAIN);
    }

    static Entry toned(String text, String note, Tone tone) {
      return new Entry(text, note, "", false, Double.NaN, tone, null, null);
    }

    /** A number, which is marked if there are doubts about it. */
    static Entry number(String text, String doubts, double ratio) {
      Tone tone = doubts.isEmpty() ? Tone.PLAIN : Tone.DOUBTFUL;
      return new Entry(text, "", doubts, false, ratio, tone, null, null);
    }

    /** With its cell's place among these rivals, if there are any. */
    Entry ranked(@Nullable Ranking rivals) {
      if (rivals == null || cell == null || cell.set().isSmoke()) {
        return this;
      }
      boolean isLeader = rivals.isLedBy(cell);
      return new Entry(text, note, hint, isLeader, rivals.ratioToBest(cell), tone, contender, cell);
    }

    Entry saying(String other) {
      return new Entry(other, note, hint, leads, ratio, tone, contender, cell);
    }

    Entry noting(String few) {
      return new Entry(text, few, hint, leads, ratio, tone, contender, cell);
    }

    Entry hinting(String more) {
      return new Entry(text, note, more, leads, ratio, tone, contender, cell);
    }

    Entry heading(Contender whose) {
      return new Entry(text, note, hint, leads, ratio, tone, whose, cell);
    }

    Entry from(CellRuns runs) {
      return new Entry(text, note, hint, leads, ratio, tone, contender, runs);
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

  static String markFor(String doubts) {
    return doubts.isEmpty() ? "" : DOUBT;
  }

  /** Explains the marks that occur in the tables or the text. */
  public static String legend(
      List<ReportTable> tables, String otherText, String bold, String whereWhy) {
    List<Entry> entries =
        tables.stream().flatMap(table -> table.rows.stream()).flatMap(List::stream).toList();
    String all =
        otherText + entries.stream().map(one -> one.marked() + one.note).collect(joining());
    String leader = bold + " leads its row: no other in its table clearly beats it. ";
    boolean hasBlanks = tables.stream().anyMatch(table -> table.isGrid() && table.hasBlanks());
    return ((entries.stream().anyMatch(Entry::leads) ? leader : "")
            + (hasBlanks ? "An empty entry was not measured. " : "")
            + (all.contains(CLOSE) ? CLOSE + " is too close to call. " : "")
            + (all.contains(DOUBT) ? DOUBT + " is unsure, and " + whereWhy + " says why." : ""))
        .strip();
  }

  /** Whether each column after the names is an implementation's. */
  public boolean isGrid() {
    return headings.stream().skip(1).allMatch(heading -> heading.contender != null);
  }

  /** Whether a column holds phrases, which read better from the left. */
  public boolean isProse(int column) {
    return column == 0
        || rows.stream().anyMatch(row -> row.get(column).text.length() > LONGEST_FIGURE);
  }

  private boolean hasBlanks() {
    return rows.stream().flatMap(List::stream).anyMatch(entry -> entry.text.isEmpty());
  }

  long figuresIn(int column) {
    return rows.stream().filter(row -> row.get(column).cell != null).count();
  }

  /** This table without the columns, after the first, in which it has nothing. */
  ReportTable withoutEmptyColumns() {
    return with(at -> at == 0 || rows.stream().anyMatch(row -> !row.get(at).text.isEmpty()));
  }

  public ReportTable with(IntPredicate columns) {
    List<Integer> kept = IntStream.range(0, headings.size()).filter(columns).boxed().toList();
    UnaryOperator<List<Entry>> cut = row -> kept.stream().map(row::get).toList();
    return new ReportTable(cut.apply(headings), rows.stream().map(cut).toList());
  }
}
