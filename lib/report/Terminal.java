package lib.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.report.Sheet.Entry;
import lib.stats.Standing;
import tech.tablesaw.columns.Column;

/** The headline tables as plain text. */
final class Terminal {
  /** A wider table goes on below, so that a terminal does not wrap its rows. */
  private static final int WIDTH = 110;

  private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

  private Terminal() {}

  static String render(Study study, List<Digest> digests) {
    List<String> lines = new ArrayList<>();
    study.origins().forEach(origin -> lines.add(oneLine(Setting.headline(origin))));
    List<Overview> overviews = Overview.of(study, Topic.TOP);
    for (Overview overview : overviews) {
      lines.addAll(List.of("", overview.title()));
      lines.addAll(table(overview.sheet()));
    }
    if (!overviews.isEmpty()) {
      lines.addAll(List.of("", "* is a clear winner. " + Sheet.LEGEND));
    }
    for (Digest digest : digests) {
      lines.addAll(List.of("", oneLine(digest.title())));
      digest.lead().forEach(sentence -> lines.add(oneLine(sentence)));
      lines.addAll(table(digest.sheet()));
      digest.notes().forEach(note -> lines.add(oneLine(note)));
      lines.add("");
    }
    Cautions.notes(study).forEach(note -> lines.add("Note: " + oneLine(note)));
    Cautions.reasons(study, Measured::failed).forEach(why -> lines.add("Failed: " + oneLine(why)));
    Cautions.warnings(study).forEach(warning -> lines.add("Caution: " + oneLine(warning)));
    return String.join("\n", lines) + "\n";
  }

  /** The text without line breaks, or the control characters that a terminal would obey. */
  static String oneLine(String text) {
    return BREAKS.matcher(text).replaceAll(" ").strip();
  }

  private static List<String> table(Sheet sheet) {
    List<Column<?>> columns = withNotesBelow(sheet).table(Terminal::write).columns();
    List<String> names = padded(columns.getFirst(), "-");
    List<String> lines = new ArrayList<>();
    List<String> block = new ArrayList<>(names);
    for (Column<?> column : columns.subList(1, columns.size())) {
      List<String> texts = padded(column, "");
      if (block.getFirst().length() + texts.getFirst().length() > WIDTH && !block.equals(names)) {
        lines.addAll(block);
        lines.add("");
        block = new ArrayList<>(names);
      }
      for (int row = 0; row < texts.size(); row++) {
        block.set(row, block.get(row) + texts.get(row));
      }
    }
    lines.addAll(block);
    return lines.stream().map(String::stripTrailing).toList();
  }

  /** Notes get lines of their own, which keeps the columns narrow. */
  private static Sheet withNotesBelow(Sheet sheet) {
    List<List<Entry>> rows = new ArrayList<>();
    for (List<Entry> row :
        Stream.concat(Stream.of(sheet.headings()), sheet.rows().stream()).toList()) {
      rows.add(row);
      List<List<String>> notes = row.stream().map(Terminal::noteLines).toList();
      int height = notes.stream().mapToInt(List::size).max().orElse(0);
      for (int line = 0; line < height; line++) {
        int at = line;
        rows.add(
            notes.stream()
                .map(note -> Entry.of(at < note.size() ? "(" + note.get(at) + ")" : ""))
                .toList());
      }
    }
    return new Sheet(sheet.title(), rows.getFirst(), rows.subList(1, rows.size()));
  }

  private static List<String> noteLines(Entry entry) {
    return entry.note().isEmpty() ? List.of() : List.of(entry.note().split(", (?=p99)"));
  }

  private static List<String> padded(Column<?> column, String flag) {
    List<String> texts = column.asStringColumn().asList();
    int width = texts.stream().mapToInt(String::length).max().orElse(0);
    return texts.stream().map(("  %" + flag + Math.max(1, width) + "s")::formatted).toList();
  }

  private static String write(Entry entry) {
    return (entry.standing() == Standing.WINNER ? "*" : "") + oneLine(entry.marked());
  }
}
