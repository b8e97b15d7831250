package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.report.model.Units;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.Overview;
import lib.report.sections.ReportAnswer;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.Section;
import lib.report.sections.Setting;
import lib.report.sections.Shortlist;
import lib.report.sections.View;
import lib.results.Status;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** The answers and the tables as plain text, for a terminal of 100 columns. */
public final class Terminal {
  private static final int WIDTH = 100;
  private static final int SHORTEST_NAME = 20;
  private static final String GAP = "  ";

  private final List<String> lines = new ArrayList<>();

  private Terminal() {}

  public static String render(Contents contents) {
    ReportModel model = contents.model();
    var screen = new Terminal();
    model.sets().forEach(set -> screen.paragraph(Setting.headline(set)));
    List<ReportAnswer> answers = contents.answers();
    if (!answers.isEmpty()) {
      screen.lines.addAll(List.of("", ("Answers " + contents.view().where()).strip()));
    }
    for (ReportAnswer answer : answers) {
      screen.paragraph(answer.question() + " " + answer.text());
      answer.whys().forEach(why -> screen.wrap(GAP, why));
    }
    List<ReportTable> tables = new ArrayList<>();
    for (Section section : contents.sections()) {
      screen.lines.add("");
      screen.paragraph(section.title() + ". " + String.join(" ", section.lead()));
      screen.sectionTable(section.table());
      section.notes().forEach(screen::paragraph);
      tables.add(section.table());
    }
    if (model.sets().stream().allMatch(ReportedSet::isSmoke)) {
      screen.whatWorks(model);
    } else {
      tables.addAll(screen.overviews(contents));
    }
    String legend =
        ReportTable.legend(
            tables, answers.stream().map(ReportAnswer::text).collect(joining()), "*");
    screen.paragraph(legend.replace("its case says", Summary.DETAILS + " says"));
    Cautions.reasons(model, CellRuns::failed)
        .forEach(why -> screen.lines.add("Failed: " + Text.oneLine(why)));
    Cautions.warnings(model).forEach(warning -> screen.paragraph("Caution: " + warning));
    return String.join("\n", screen.lines) + "\n";
  }

  private void whatWorks(ReportModel model) {
    List<CellRuns> cells = model.cells();
    List<CellRuns> working = cells.stream().filter(cell -> cell.is(Status.OK)).toList();
    lines.add("");
    paragraph(
        "%d of %s worked.".formatted(working.size(), Units.counted(cells.size(), model.noun())));
    if (!working.isEmpty()) {
      names("Cases", working.stream().map(cell -> cell.cell().workload()));
      names("Implementations", working.stream().map(cell -> cell.implementation().label()));
    }
    Cautions.reasons(model, cell -> cell.is(Status.SKIPPED)).forEach(this::paragraph);
  }

  private void names(String title, Stream<String> names) {
    paragraph(title + ": " + names.distinct().collect(joining(", ")));
  }

  /** One table for all groups if their implementations fit into one. */
  private List<ReportTable> overviews(Contents contents) {
    View view = contents.view();
    var all = new Overview("Results", view.rows(), view.rival());
    boolean fit = all.preferred().size() <= Shortlist.MOST_COLUMNS;
    List<ReportTable> tables = new ArrayList<>();
    for (Overview overview :
        fit && !contents.overviews().isEmpty() ? List.of(all) : contents.overviews()) {
      lines.add("");
      paragraph((fit ? "" : overview.title() + ". ") + overview.caption(view.where()));
      tables.add(overview.table());
      table(named(tables.getLast()));
    }
    return tables;
  }

  /** Names the rows in the longest form with which the table fits the terminal's width. */
  private static ReportTable named(ReportTable table) {
    ReportTable named = table;
    for (Function<Entry, String> naming :
        List.<Function<Entry, String>>of(
            name -> name.text() + (name.note().isEmpty() ? "" : " (" + name.note() + ")"),
            Entry::text,
            Entry::hint,
            name -> StringUtils.abbreviate(name.hint(), "…", SHORTEST_NAME))) {
      List<List<Entry>> rows = new ArrayList<>();
      for (List<Entry> row : table.rows()) {
        rows.add(new ArrayList<>(row));
        rows.getLast().set(0, Entry.of(naming.apply(row.getFirst())));
      }
      named = new ReportTable(table.title(), table.headings(), rows);
      if (blocks(named).size() == 1) {
        break;
      }
    }
    return named;
  }

  private void paragraph(String text) {
    if (!text.isBlank()) {
      wrap("", text);
    }
  }

  private void wrap(String indent, String text) {
    int width = WIDTH - GAP.length() - indent.length();
    lines.add(indent + WordUtils.wrap(Text.oneLine(text), width, "\n" + indent + GAP, false));
  }

  /** If the rows' names make it too wide, each gets a line of its own, so that no row is split. */
  private void sectionTable(ReportTable table) {
    if (table.rows().isEmpty()) {
      return;
    } else if (blocks(table).size() == 1) {
      table(table);
      return;
    }
    UnaryOperator<List<Entry>> nameless =
        row -> Stream.concat(Stream.of(Entry.of("")), row.stream().skip(1)).toList();
    var rest =
        new ReportTable(
            table.title(),
            nameless.apply(table.headings()),
            table.rows().stream().map(nameless).toList());
    List<List<String>> columns = columns(rest, true);
    Iterator<String> whole =
        IntStream.range(0, columns.getFirst().size())
            .mapToObj(
                line ->
                    columns.stream()
                        .map(column -> column.get(line))
                        .collect(joining())
                        .stripTrailing())
            .iterator();
    int inRows = table.rows().stream().mapToInt(row -> heightOf(nameless.apply(row))).sum();
    IntStream.range(inRows, columns.getFirst().size()).forEach(_ -> lines.add(whole.next()));
    for (List<Entry> row : table.rows()) {
      if (!row.getFirst().text().isEmpty()) {
        lines.add(" " + String.join(" ", linesOf(row.getFirst())));
      }
      IntStream.range(0, heightOf(nameless.apply(row))).forEach(_ -> lines.add(whole.next()));
    }
  }

  private static int heightOf(List<Entry> row) {
    return row.stream().mapToInt(entry -> linesOf(entry).size()).max().orElse(0);
  }

  private void table(ReportTable table) {
    blocks(table).forEach(block -> block.forEach(line -> lines.add(line.stripTrailing())));
  }

  /** Splits a wide table into blocks of lines, each starting with the column of row names. */
  private static List<List<String>> blocks(ReportTable table) {
    List<List<String>> columns = columns(table, false);
    if (columns.stream().mapToInt(column -> column.getFirst().length()).sum() > WIDTH) {
      columns = columns(table, true);
    }
    List<String> names = columns.getFirst();
    List<List<String>> blocks = new ArrayList<>(List.of(names));
    for (List<String> column : columns.subList(1, columns.size())) {
      boolean fits =
          blocks.getLast().equals(names)
              || blocks.getLast().getFirst().length() + column.getFirst().length() <= WIDTH;
      List<String> block = fits ? blocks.removeLast() : names;
      blocks.add(
          IntStream.range(0, names.size())
              .mapToObj(row -> block.get(row) + column.get(row))
              .toList());
    }
    return blocks;
  }

  /**
   * Each column's lines, padded to its width. Notes get their own lines, to keep columns narrow.
   */
  private static List<List<String>> columns(ReportTable table, boolean tight) {
    List<List<List<String>>> rows = new ArrayList<>();
    rows.add(table.headings().stream().map(one -> tight ? wrapped(one) : linesOf(one)).toList());
    table.rows().forEach(row -> rows.add(row.stream().map(Terminal::linesOf).toList()));
    List<List<String>> columns = new ArrayList<>();
    for (int column = 0; column < table.headings().size(); column++) {
      List<String> texts = new ArrayList<>();
      for (List<List<String>> row : rows) {
        texts.addAll(row.get(column));
        texts.addAll(
            Collections.nCopies(
                row.stream().mapToInt(List::size).max().orElse(0) - row.get(column).size(), ""));
      }
      int width = Math.max(1, texts.stream().mapToInt(String::length).max().orElse(0));
      columns.add(
          texts.stream()
              .map(((tight ? " " : GAP) + (column == 0 ? "%-" : "%") + width + "s")::formatted)
              .toList());
    }
    return columns;
  }

  /** Breaks a heading before its first + or -, to make its column narrower. */
  private static List<String> wrapped(Entry heading) {
    Stream<String> name = Stream.of(heading.text().split("(?=[+-])", 2)).map(Text::oneLine);
    return Stream.concat(name, linesOf(heading).stream().skip(1)).toList();
  }

  private static List<String> linesOf(Entry entry) {
    return Stream.concat(
            Stream.of((entry.leads() ? "*" : "") + entry.marked()),
            entry.smallPrint().stream().map(note -> "(" + note + ")"))
        .map(Text::oneLine)
        .toList();
  }
}
