package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.report.sections.Cautions;
import lib.report.sections.Details;
import lib.report.sections.Findings;
import lib.report.sections.FlameLinks;
import lib.report.sections.Overview;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.Section;
import lib.report.sections.Setting;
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

  public static String render(ReportModel model, List<Section> sections, FlameLinks graphs) {
    var page = new Markdown();
    page.opening(model);
    sections.forEach(page::section);
    page.overview(model);
    page.details(model, graphs);
    page.blocks.add("## Machine and method");
    for (ReportedSet set : model.sets()) {
      page.blocks.add(escape(Setting.headline(set)));
      page.list("", Setting.facts(set));
    }
    Setting.method(model).forEach(paragraph -> page.blocks.add(escape(paragraph)));
    return String.join("\n\n", page.blocks) + "\n";
  }

  private void opening(ReportModel model) {
    blocks.add("# " + model.title());
    model.sets().forEach(set -> blocks.add(escape(Setting.headline(set))));
    List<String> warnings = Cautions.warnings(model);
    if (!warnings.isEmpty()) {
      blocks.add("> [!WARNING]\n" + bullets("> ", warnings));
    }
    list("## Findings", Findings.of(model));
    list("## Failed cells", Cautions.reasons(model, CellRuns::failed));
  }

  private void section(Section section) {
    blocks.add("## " + escape(section.title()));
    section.lead().forEach(sentence -> blocks.add(escape(sentence)));
    table(section.table());
    list("", section.notes());
    for (Section.Dump dump : section.dumps()) {
      blocks.add("### " + escape(dump.title()));
      // No line can close an indented block, as one could a fenced one.
      blocks.add(dump.text().indent(4).stripTrailing());
    }
  }

  private void overview(ReportModel model) {
    blocks.add("## At the top thread count");
    blocks.add("**Bold** is a clear winner. " + ReportTable.LEGEND);
    list("", Cautions.notes(model));
    for (Overview overview : Overview.of(model, CaseResults.TOP)) {
      blocks.add("### " + escape(overview.title()));
      table(overview.table());
    }
  }

  private void details(ReportModel model, FlameLinks graphs) {
    blocks.add("## Every thread count");
    for (CaseResults ofCase : model.cases()) {
      blocks.add("### " + escape(ofCase.name()));
      blocks.add(escape(Details.about(ofCase)));
      table(Details.table(ofCase, Details.BRIEF).withHints());
      flameGraphs(ofCase, graphs);
    }
  }

  private void flameGraphs(CaseResults ofCase, FlameLinks graphs) {
    List<String> links = new ArrayList<>();
    for (CellRuns cell : ofCase.cells()) {
      String name = cell.contender().label() + " on " + cell.cell().threads();
      for (FlameLinks.Link link : graphs.of(cell)) {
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

  private void table(ReportTable table) {
    Table texts = table.table(Markdown::write);
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < texts.rowCount(); row++) {
      int index = row;
      lines.add(
          texts.columns().stream()
              .map(c -> c.getString(index))
              .collect(joining(" | ", "| ", " |")));
    }
    lines.add(
        1,
        table.headings().stream()
            .skip(1)
            .map(heading -> heading.text().equals(ReportTable.REMARKS) ? " --- |" : " ---: |")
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
    return SPECIAL.matcher(Text.oneLine(text)).replaceAll("\\\\$0");
  }
}
