package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportedSet;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Wording;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Builds a table of cases by implementations, with its footnotes. */
final class Grid {
  /** Further implementations are only in the details, since each adds an entry to every row. */
  static final int MOST_COLUMNS = 64;

  private static final String RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

  private final View view;
  private final List<Contender> columns;
  private final boolean ofTuned;
  private final List<List<Entry>> lines = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<String> footnotes = new ArrayList<>();

  /** {@code ofTuned} ranks the tuned columns, each with its ratio to its own stock runtime. */
  Grid(View view, List<Contender> columns, boolean ofTuned) {
    this.view = view;
    this.columns = columns;
    this.ofTuned = ofTuned;
  }

  /** {@code namesCpus} is for a table whose rows differ in those. */
  void add(CaseRow row, boolean namesCpus) {
    boolean inRatios =
        !row.ofCase().isUnlike()
            && row.has(one -> view.rival().equals(Optional.of(one.impl())) && row.ran(one));
    if ((inRatios && !row.isJudged()) || !row.has(columns::contains)) {
      return;
    }
    Metric shown = inRatios ? row.metric() : row.shown();
    String cpus = namesCpus ? ", " + Ranking.cpusOf(row.rankings()) : "";
    String id = row.isMain() && !Metrics.isScore(shown) ? row.ofCase().key().workload() : "";
    Entry name = Entry.of(row.title(shown) + cpus, id).hinting(row.brief(shown) + cpus);
    List<Entry> line = new ArrayList<>(List.of(name.from(row.first())));
    Map<ReportedSet, Ranking> standings = new HashMap<>();
    if (row.isMain() && !inRatios && !row.ofCase().isUnlike()) {
      List<Contender> ranked = columns.stream().filter(one -> one.isTuned() == ofTuned).toList();
      row.rankings().forEach(one -> standings.put(one.set(), row.standings(one.set(), ranked)));
    }
    columns.forEach(column -> line.add(entry(row, column, inRatios, standings.get(column.set()))));
    if (line.stream().skip(1).anyMatch(entry -> !entry.text().isEmpty())) {
      lines.add(line);
    }
  }

  private Entry entry(CaseRow row, Contender column, boolean inRatios, @Nullable Ranking rivals) {
    CellRuns cell = row.cells().get(column);
    boolean isWanted =
        !ofTuned
            || inRatios
            || column.isTuned()
            || row.has(one -> one.isTuned() && one.stock().equals(column.impl()));
    if (cell == null || !isWanted || !row.ran(column)) {
      return row.isMain() && isWanted ? absent(row, column) : Entry.EMPTY;
    } else if (!row.isMain() && Double.isNaN(cell.median(row.metric()))) {
      return Entry.EMPTY;
    }
    Entry entry = inRatios ? ratio(row, column, cell) : figure(row, column, cell).ranked(rivals);
    Wording.StandIn standIn = row.ofCase().wording().standIns().get(column.impl());
    return footnoted(
        entry, standIn == null || cell.contender().equals(column) ? "" : standIn.why());
  }

  private Entry figure(CaseRow row, Contender column, CellRuns cell) {
    Optional<Pair> withStock = row.pair(column, column.stock()).filter(_ -> column.isTuned());
    return Figures.of(cell, row.shown())
        .noting(withStock.map(this::noted).map(Claims::times).orElse(""));
  }

  void add(List<Entry> line) {
    lines.add(line);
  }

  void note(String note) {
    if (!note.isEmpty()) {
      notes.add(note);
    }
  }

  /** The rival's own column has its figure. */
  private Entry ratio(CaseRow row, Contender column, CellRuns cell) {
    String rival = view.rival().orElseThrow();
    if (column.impl().equals(rival) || !cell.has(row.metric()) || column.set().isSmoke()) {
      return Figures.of(cell, row.metric());
    }
    String why = cell.spoiled().orElse("there is no such figure to compare it with");
    return row.pair(column, rival)
        .map(this::noted)
        .map(Figures::of)
        .orElse(Figures.absent(why, cell));
  }

  private Pair noted(Pair pair) {
    Claims.ifPaired(pair).ifPresent(notes::add);
    return pair;
  }

  /** Empty if it could be measured, and was not chosen. */
  private Entry absent(CaseRow row, Contender column) {
    Entry none = Entry.toned("n/a", "", Tone.ABSENT);
    CellRuns skipped = row.cells().get(column);
    if (skipped != null) {
      return footnoted(none.hinting(skipped.reason()).from(skipped), "");
    }
    String family = row.ofCase().info().family();
    List<String> offered =
        column.set().plan().map(it -> it.offered().get(family)).orElse(List.of());
    if (ofTuned || offered.isEmpty() || offered.contains(column.untweaked())) {
      return Entry.EMPTY;
    }
    Map<String, String> lacking = row.ofCase().wording().lacking();
    String why = lacking.getOrDefault(Wording.ANY, "it has no program for this case");
    return footnoted(none.hinting(lacking.getOrDefault(column.impl(), why)), "");
  }

  /** An entry with no figure gets the reason as its footnote. */
  private Entry footnoted(Entry entry, String remark) {
    String why = entry.tone() == Tone.ABSENT ? entry.hint() : remark;
    if (why.isEmpty()) {
      return entry;
    } else if (!footnotes.contains(why)) {
      footnotes.add(why);
    }
    return entry.saying(entry.text() + markOf(why));
  }

  private String markOf(String footnote) {
    return StringUtils.replaceChars(
        Integer.toString(footnotes.indexOf(footnote) + 1), "0123456789", RAISED_DIGITS);
  }

  Section section(String title, String where, List<String> lead) {
    List<Entry> headings = new ArrayList<>(List.of(Entry.of(StringUtils.capitalize(where))));
    columns.forEach(one -> headings.add(Entry.of(one.heading()).heading(one)));
    String marked =
        footnotes.stream()
            .map(why -> markOf(why) + "\u00a0" + StringUtils.capitalize(why) + ".")
            .collect(joining(" "));
    List<String> below =
        Stream.of(marked, String.join(" ", notes))
            .filter(text -> !text.isEmpty() && !lines.isEmpty())
            .toList();
    return new Section(
        title, lines.isEmpty() ? List.of() : lead, new ReportTable(headings, lines), below);
  }
}
