package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
import lib.results.Status;
import lib.results.Wording;
import org.apache.commons.lang3.StringUtils;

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
    boolean inRatios = view.rival().isPresent() && !row.ofCase().isUnlike();
    if ((inRatios && !row.isJudged()) || Collections.disjoint(columns, row.cells().keySet())) {
      return;
    }
    Metric shown = inRatios ? row.metric() : row.shown();
    String cpus = namesCpus ? ", " + Ranking.cpusOf(row.rankings()) : "";
    boolean isMain = row.metric().equals(row.ofCase().figure());
    String id = isMain && !Metrics.isScore(shown) ? row.ofCase().key().workload() : "";
    List<Entry> line =
        new ArrayList<>(
            List.of(
                Entry.of(row.title(shown) + cpus, id)
                    .hinting(row.brief(shown) + cpus)
                    .from(row.first())));
    Map<ReportedSet, Ranking> standings = new HashMap<>();
    if (isMain && !inRatios && !row.ofCase().isUnlike()) {
      row.rankings().forEach(one -> standings.put(one.set(), row.standings(one, ofTuned)));
    }
    for (Contender column : columns) {
      CellRuns cell = row.cells().get(column);
      if (ofTuned
          && !inRatios
          && !column.isTuned()
          && row.cells().keySet().stream()
              .noneMatch(one -> one.isTuned() && one.stock().equals(column.impl()))) {
        line.add(Entry.EMPTY);
        continue;
      } else if (cell == null
          || cell.is(Status.SKIPPED)
          || (!isMain && Double.isNaN(cell.median(shown)))) {
        line.add(isMain ? absent(row, column) : Entry.EMPTY);
        continue;
      }
      Entry entry =
          inRatios
              ? ratio(row, column, cell)
              : Figures.of(cell, shown).ranked(standings.get(column.set()));
      if (ofTuned && column.isTuned() && !inRatios) {
        entry =
            entry.noting(
                row.pair(column, column.stock()).map(this::noted).map(Claims::times).orElse(""));
      }
      Wording.StandIn standIn = row.ofCase().wording().standIns().get(column.impl());
      line.add(
          footnoted(
              entry, standIn != null && !cell.contender().equals(column) ? standIn.why() : ""));
    }
    lines.add(line);
  }

  void add(List<Entry> line) {
    lines.add(line);
  }

  void note(String note) {
    notes.add(note);
  }

  /** The rival's own column has its figure. */
  private Entry ratio(CaseRow row, Contender column, CellRuns cell) {
    String rival = view.rival().orElseThrow();
    if (column.impl().equals(rival) || !cell.has(row.metric()) || column.set().isSmoke()) {
      return Figures.of(cell, row.metric());
    }
    String why =
        cell.spoiled().orElse("the one that the others are multiples of has no such figure");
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
    List<String> offered =
        column
            .set()
            .plan()
            .map(plan -> plan.offered().get(row.ofCase().info().family()))
            .orElse(List.of());
    if (ofTuned
        || offered.isEmpty()
        || offered.contains(column.untweaked())
        || !column.isJvm() && offered.contains(column.impl())) {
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
