package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.report.model.Text;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.Section;

/** Builds a document in GitHub's Markdown, escaping all text except {@link #raw} blocks. */
public final class Markdown {
  /** What starts markup, a link, an emoji or a formula within a line, or a block at its start. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "[\\\\`*_\\[\\]<>|&~#$@]|:(?=//|[\\w+-]+:(?!\\d))|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?="
              + " )");

  private final List<String> blocks = new ArrayList<>();

  Markdown() {}

  /** The text on one line, with nothing in it that Markdown would act on. */
  public static String escape(String text) {
    return SPECIAL.matcher(Text.oneLine(text)).replaceAll("\\\\$0");
  }

  /** A block that is Markdown already. */
  void raw(String block) {
    blocks.add(block);
  }

  void heading(int level, String text) {
    blocks.add("#".repeat(level) + " " + escape(text));
  }

  void paragraph(String text) {
    if (!text.isBlank()) {
      blocks.add(escape(text));
    }
  }

  void list(List<String> items) {
    if (!items.isEmpty()) {
      blocks.add(bullets("", items));
    }
  }

  void warnings(List<String> warnings) {
    if (!warnings.isEmpty()) {
      blocks.add("> [!WARNING]\n" + bullets("> ", warnings));
    }
  }

  void verdict(String verdict, List<String> cells) {
    blocks.add("**" + escape(verdict) + "**");
    list(cells);
  }

  void section(Section section, List<String> notes) {
    heading(2, section.title());
    paragraph(String.join(" ", section.lead()));
    table(section.table());
    list(notes);
  }

  void table(ReportTable table) {
    if (table.rows().isEmpty()) {
      return;
    }
    List<String> lines = new ArrayList<>(List.of(line(table.headings())));
    lines.add("| --- |" + " ---: |".repeat(table.headings().size() - 1));
    table.rows().forEach(row -> lines.add(line(row)));
    blocks.add(String.join("\n", lines));
  }

  /** The first {@code most} lines, followed by one that says which file has the rest. */
  static List<String> first(int most, List<String> lines, String file) {
    String rest = "And " + (lines.size() - most) + " more, in " + file + ".";
    return lines.size() <= most
        ? lines
        : Stream.concat(lines.stream().limit(most), Stream.of(rest)).toList();
  }

  String text() {
    return String.join("\n\n", blocks) + "\n";
  }

  private static String bullets(String indent, List<String> items) {
    return items.stream().map(item -> indent + "- " + escape(item)).collect(joining("\n"));
  }

  private static String line(List<Entry> row) {
    return row.stream().map(Markdown::entry).collect(joining(" | ", "| ", " |"));
  }

  private static String entry(Entry entry) {
    String text = escape(entry.marked());
    String small = String.join(", ", entry.smallPrint());
    return (entry.leads() ? "**" + text + "**" : text)
        + (small.isEmpty() ? "" : " (" + escape(small) + ")");
  }
}
