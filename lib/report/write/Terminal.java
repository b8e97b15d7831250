package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.report.model.Units;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.Section;
import lib.report.sections.Setting;
import lib.results.Status;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** The findings and the first tables as plain text, for a terminal of 100 columns. */
public final class Terminal {
  private static final int WIDTH = 100;

  /** A table that would end after this line is left to the files, unless it is the first. */
  private static final int MOST_LINES = 90;

  private static final int NAME_WIDTH = 40;
  private static final int PHRASE_WIDTH = 36;
  private static final int NOTE_WIDTH = 29;
  private static final int HEADING_WIDTH = 11;
  private static final String SPACE = "  ";

  private final List<String> lines = new ArrayList<>();

  private Terminal() {}

  public static String render(Contents contents) {
    ReportModel model = contents.model();
    var screen = new Terminal();
    model.sets().forEach(set -> screen.paragraph(Setting.headline(set)));
    boolean isSmoke = model.sets().stream().allMatch(ReportedSet::isSmoke);
    List<String> leftOut = new ArrayList<>();
    for (Section section : isSmoke ? contents.fixed() : contents.sections()) {
      var part = new Terminal();
      part.section(section);
      boolean isFirst = contents.fixed().contains(section) || screen.lines.size() < MOST_LINES / 3;
      if (isFirst || (leftOut.isEmpty() && screen.lines.size() + part.lines.size() <= MOST_LINES)) {
        screen.lines.addAll(part.lines);
      } else {
        leftOut.add(section.title());
      }
    }
    if (isSmoke) {
      screen.whatWorks(model);
    }
    screen.paragraph(contents.legend("*", Summary.DETAILS));
    screen.paragraph(
        leftOut.isEmpty() ? "" : "The report also has: " + String.join("; ", leftOut) + ".");
    Cautions.reasons(model, CellRuns::failed)
        .forEach(why -> screen.lines.add("Failed: " + Text.oneLine(why)));
    Cautions.warnings(model).forEach(warning -> screen.paragraph("Caution: " + warning));
    return String.join("\n", screen.lines) + "\n";
  }

  private void section(Section section) {
    if (section.findings().isEmpty()
        && section.lead().isEmpty()
        && section.table().rows().isEmpty()) {
      return;
    }
    lines.add("");
    paragraph(
        section.title()
            + (section.lead().isEmpty() ? "" : ". " + String.join(" ", section.lead())));
    section.findings().forEach(one -> paragraph("- " + one.headline() + " " + one.more()));
    if (!section.table().rows().isEmpty()) {
      table(section.table());
    }
    section.notes().forEach(this::paragraph);
  }

  private void whatWorks(ReportModel model) {
    List<CellRuns> working = model.cells().stream().filter(cell -> cell.is(Status.OK)).toList();
    lines.add("");
    paragraph(
        "%d of %s worked."
            .formatted(working.size(), Units.counted(model.cells().size(), model.noun())));
    if (!working.isEmpty()) {
      names("Cases: ", working.stream().map(cell -> cell.cell().workload()));
      names("Implementations: ", working.stream().map(cell -> cell.contender().label()));
    }
    Cautions.reasons(model, cell -> cell.is(Status.SKIPPED)).forEach(this::paragraph);
  }

  private void names(String title, Stream<String> names) {
    paragraph(title + names.distinct().collect(joining(", ")));
  }

  private void paragraph(String text) {
    if (!text.isBlank()) {
      lines.add(WordUtils.wrap(Text.oneLine(text), WIDTH - SPACE.length(), "\n" + SPACE, false));
    }
  }

  /** A table that is too wide is printed in blocks, each with the rows' names. */
  private void table(ReportTable table) {
    List<List<Entry>> rows =
        Stream.concat(Stream.of(table.headings()), table.rows().stream()).toList();
    int[] widths = new int[table.headings().size()];
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 1; column < widths.length; column++) {
        for (String line : linesOf(rows.get(row).get(column), row == 0)) {
          widths[column] = Math.max(widths[column], SPACE.length() + line.length());
        }
      }
    }
    if (IntStream.of(widths).sum() > WIDTH - NAME_WIDTH / 2) {
      // One space is enough between figures.
      Arrays.setAll(widths, column -> widths[column] - (table.isProse(column) ? 0 : 1));
    }
    // A long name gets a line of its own, if its row then stays whole.
    int names = namesOf(rows, 0).stream().mapToInt(String::length).max().orElse(0);
    boolean staysWhole = names > NAME_WIDTH && IntStream.of(widths).sum() <= WIDTH;
    int room = staysWhole ? WIDTH : WIDTH - Math.min(names, NAME_WIDTH);
    int from = 1;
    while (from < widths.length) {
      int to = from + 1;
      while (to < widths.length && Arrays.stream(widths, from, to + 1).sum() <= room) {
        to++;
      }
      int first = from;
      int last = to;
      block(
          table.with(at -> at == 0 || (at >= first && at < last)),
          Arrays.copyOfRange(widths, from, to));
      from = to;
    }
  }

  private void block(ReportTable table, int[] widths) {
    List<List<Entry>> rows =
        Stream.concat(Stream.of(table.headings()), table.rows().stream()).toList();
    int room = WIDTH - IntStream.of(widths).sum();
    List<String> names = namesOf(rows, room);
    int longest =
        names.stream().mapToInt(String::length).filter(length -> length <= room).max().orElse(0);
    for (int row = 0; row < rows.size(); row++) {
      String name = names.get(row);
      if (name.length() > longest) {
        lines.add(name);
        name = "";
      }
      boolean isHeading = row == 0;
      List<List<String>> entries =
          rows.get(row).stream().skip(1).map(one -> linesOf(one, isHeading)).toList();
      for (int at = 0; at < entries.stream().mapToInt(List::size).max().orElse(0); at++) {
        var line = new StringBuilder(StringUtils.rightPad(at == 0 ? name : "", longest));
        for (int column = 0; column < widths.length; column++) {
          String text = at < entries.get(column).size() ? entries.get(column).get(at) : "";
          line.append(
              table.isProse(column + 1)
                  ? StringUtils.rightPad(SPACE + text, widths[column])
                  : StringUtils.leftPad(text, widths[column]));
        }
        lines.add(line.toString().stripTrailing());
      }
    }
  }

  /** The rows' names, in the longest form in which all of them fit, or else in the shortest. */
  private static List<String> namesOf(List<List<Entry>> rows, int room) {
    List<String> names = List.of();
    for (Function<Entry, String> form :
        List.<Function<Entry, String>>of(
            name -> name.text() + (name.note().isEmpty() ? "" : " (" + name.note() + ")"),
            Entry::text,
            name -> name.hint().isEmpty() ? name.text() : name.hint())) {
      names = rows.stream().map(row -> SPACE + Text.oneLine(form.apply(row.getFirst()))).toList();
      if (names.stream().allMatch(name -> name.length() <= room)) {
        break;
      }
    }
    return names;
  }

  /** A note gets a line of its own, to keep its column narrow. */
  private static List<String> linesOf(Entry entry, boolean isHeading) {
    String text = (entry.leads() ? "*" : "") + Text.oneLine(entry.marked());
    String note = entry.note().isEmpty() ? "" : "\n(" + Text.oneLine(entry.note()) + ")";
    int width = isHeading && entry.contender() != null ? HEADING_WIDTH : PHRASE_WIDTH;
    return List.of((wrap(text, width) + wrap(note, NOTE_WIDTH)).split("\n", -1));
  }

  private static String wrap(String text, int width) {
    return WordUtils.wrap(text, width, "\n", false);
  }
}
