package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.CellTable;
import lib.report.model.Text;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.report.sections.Section;
import lib.results.Hazard;

/** Builds a document in GitHub's Markdown, escaping all text except {@link #raw} blocks. */
public final class Markdown {
  /** What starts markup, a link, an emoji or a formula within a line, or a block at its start. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "[\\\\`*_\\[\\]<>|&~#$@]|:(?=//|[\\w+-]+:(?!\\d))|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?="
              + " )");

  private final List<String> blocks = new ArrayList<>();
  private final Function<CellRuns, Optional<String>> details;

  Markdown() {
    this.details = _ -> Optional.empty();
  }

  /** One whose rows, and marks of doubt, lead to their cases in {@code details.md}. */
  Markdown(CellTable cells) {
    this.details =
        cell ->
            Optional.of(cell)
                .filter(cells::has)
                .map(one -> Summary.DETAILS + "#" + anchorOf(cells.placeOf(one).ofCase().name()));
  }

  /** The anchor that GitHub gives a heading. */
  private static String anchorOf(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N} _-]", "").replace(' ', '-');
  }

  /** The text on one line, with nothing in it that Markdown would act on. */
  public static String escape(String text) {
    return SPECIAL.matcher(Text.oneLine(text)).replaceAll("\\\\$0");
  }

  /** A block that is Markdown already. */
  void raw(String block) {
    blocks.add(block);
  }

  void heading(int level, String text) {
    if (!text.isEmpty()) {
      blocks.add("#".repeat(level) + " " + escape(text));
    }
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

  /** A grid's footnotes and remarks are one paragraph, to keep a summary short. */
  void section(Section section) {
    boolean isShort = section.table().isGrid() && !section.notes().isEmpty();
    section(section, isShort ? List.of() : section.notes());
    if (isShort) {
      raw(section.notes().stream().map(Markdown::escape).collect(joining("<br>")));
    }
  }

  void section(Section section, List<String> notes) {
    heading(2, section.title());
    if (!section.findings().isEmpty()) {
      raw(
          section.findings().stream()
              .map(one -> ("- **" + escape(one.headline()) + "** " + escape(one.more())).strip())
              .collect(joining("\n")));
    }
    paragraph(String.join(" ", section.lead()));
    table(section.table());
    list(notes);
  }

  void table(ReportTable table) {
    if (table.rows().isEmpty()) {
      return;
    }
    List<String> lines = new ArrayList<>(List.of(line(table.headings())));
    lines.add(
        IntStream.range(0, table.headings().size())
            .mapToObj(column -> table.isProse(column) ? "---" : "---:")
            .collect(joining(" | ", "| ", " |")));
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

  private String line(List<Entry> row) {
    return IntStream.range(0, row.size())
        .mapToObj(column -> entry(row.get(column), column == 0))
        .collect(joining(" | ", "| ", " |"));
  }

  private String entry(Entry entry, boolean isName) {
    Optional<String> address = Optional.ofNullable(entry.cell()).flatMap(details);
    UnaryOperator<String> linked =
        words -> address.map(to -> "[" + words + "](" + to + ")").orElse(words);
    String text = escape(entry.text());
    String note = escape(entry.note());
    text = text.equals(Hazard.DEADLOCK) ? linked.apply(text) : text;
    return (entry.leads() ? "**" + text + "**" : text)
        + (entry.tone() == Tone.DOUBTFUL ? linked.apply(ReportTable.DOUBT) : "")
        + (note.isEmpty() ? "" : " (" + (isName ? linked.apply(note) : note) + ")");
  }
}
