package lib.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import lib.report.Sheet.Entry;
import lib.stats.Standing;
import tech.tablesaw.api.Table;

/** {@code summary.md}, in GitHub's dialect. */
public final class Markdown {
  /** What starts markup, a link, an emoji or a formula within a line, or a block at its start. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "[\\\\`*_\\[\\]<>|&~#$@]|:(?=//|[\\w+-]+:(?!\\d))|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?="
              + " )");

  private final List<String> blocks = new ArrayList<>();

  private Markdown() {}

  static String render(Study study, List<Digest> digests, Graphs graphs) {
    var page = new Markdown();
    page.opening(study);
    digests.forEach(page::digest);
    page.overview(study);
    page.details(study, graphs);
    page.blocks.add("## Machine and method");
    for (Origin origin : study.origins()) {
      page.blocks.add(escape(Setting.headline(origin)));
      page.list("", Setting.facts(origin));
    }
    Setting.method(study).forEach(paragraph -> page.blocks.add(escape(paragraph)));
    return String.join("\n\n", page.blocks) + "\n";
  }

  private void opening(Study study) {
    blocks.add("# " + study.title());
    study.origins().forEach(origin -> blocks.add(escape(Setting.headline(origin))));
    List<String> warnings = Cautions.warnings(study);
    if (!warnings.isEmpty()) {
      blocks.add("> [!WARNING]\n" + bullets("> ", warnings));
    }
    list("## Findings", Findings.of(study));
    list("## Failed cells", Cautions.reasons(study, Measured::failed));
  }

  private void digest(Digest digest) {
    blocks.add("## " + escape(digest.title()));
    digest.lead().forEach(sentence -> blocks.add(escape(sentence)));
    table(digest.sheet());
    list("", digest.notes());
    for (Digest.Dump dump : digest.dumps()) {
      blocks.add("### " + escape(dump.title()));
      // No line can close an indented block, as one could a fenced one.
      blocks.add(dump.text().indent(4).stripTrailing());
    }
  }

  private void overview(Study study) {
    blocks.add("## At the top thread count");
    blocks.add("**Bold** is a clear winner. " + Sheet.LEGEND);
    list("", Cautions.notes(study));
    for (Overview overview : Overview.of(study, Topic.TOP)) {
      blocks.add("### " + overview.title());
      table(overview.sheet());
    }
  }

  private void details(Study study, Graphs graphs) {
    blocks.add("## Every thread count");
    for (Topic topic : study.topics()) {
      blocks.add("### " + escape(topic.name()));
      blocks.add(escape(Details.about(topic)));
      table(Details.sheet(topic, Details.BRIEF).withHints());
      flameGraphs(topic, graphs);
    }
  }

  private void flameGraphs(Topic topic, Graphs graphs) {
    List<String> links = new ArrayList<>();
    for (Measured cell : topic.cells()) {
      String name = cell.contender().label() + " on " + cell.cell().threads();
      for (Graphs.Link link : graphs.of(cell)) {
        links.add("[" + escape(name + ", " + link.event()) + "](" + link.address() + ")");
      }
    }
    if (!links.isEmpty()) {
      blocks.add("Flame graphs: " + String.join(" · ", links));
    }
  }

  private void list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      blocks.add((heading + "\n\n" + bullets("", items)).strip());
    }
  }

  private static String bullets(String indent, List<String> items) {
    return items.stream().map(item -> indent + "- " + escape(item)).collect(joining("\n"));
  }

  private void table(Sheet sheet) {
    Table table = sheet.table(Markdown::write);
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < table.rowCount(); row++) {
      int index = row;
      lines.add(
          table.columns().stream()
              .map(c -> c.getString(index))
              .collect(joining(" | ", "| ", " |")));
    }
    lines.add(
        1,
        sheet.headings().stream()
            .skip(1)
            .map(heading -> heading.text().equals(Sheet.REMARKS) ? " --- |" : " ---: |")
            .collect(joining("", "| --- |", "")));
    blocks.add(String.join("\n", lines));
  }

  private static String write(Entry entry) {
    String text = escape(entry.marked());
    String note = entry.note().isEmpty() ? "" : " (" + escape(entry.note()) + ")";
    return (entry.standing() == Standing.WINNER ? "**" + text + "**" : text) + note;
  }

  /** The text on one line, with nothing in it that Markdown would act on. */
  public static String escape(String text) {
    return SPECIAL.matcher(Terminal.oneLine(text)).replaceAll("\\\\$0");
  }
}
