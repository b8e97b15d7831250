package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.report.compare.Gate;
import lib.report.compare.Rivals;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.report.model.Units;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.Details;
import lib.report.sections.Finding;
import lib.report.sections.Findings;
import lib.report.sections.FlameLinks;
import lib.report.sections.Glossary;
import lib.report.sections.Overview;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.Section;
import lib.report.sections.Setting;
import lib.report.sections.Verdicts;
import lib.stats.Standing;
import tech.tablesaw.api.Table;

/** {@code summary.md}, in GitHub's dialect. */
public final class Markdown {
  /** What starts markup, a link, an emoji or a formula within a line, or a block at its start. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "[\\\\`*_\\[\\]<>|&~#$@]|:(?=//|[\\w+-]+:(?!\\d))|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?="
              + " )");

  /** A wider table is split, so that it can be read without scrolling. */
  private static final int MOST_COLUMNS = 8;

  private final List<String> blocks = new ArrayList<>();

  private Markdown() {}

  public static String render(Contents contents) {
    ReportModel model = contents.model();
    var page = new Markdown();
    page.blocks.add("# " + model.title());
    contents.gate().ifPresent(page::verdict);
    page.opening(model, contents.graphs());
    contents.sections().forEach(page::section);
    if (contents.isOnePair()) {
      page.list("", Cautions.notes(model));
      return page.text();
    }
    page.findings(model, contents.rivals());
    page.overview(contents);
    page.details(contents);
    page.blocks.add("## Machine and method");
    for (ReportedSet set : model.sets()) {
      page.blocks.add(escape(Setting.headline(set)));
      page.list("", Setting.facts(set));
    }
    Setting.method(model).forEach(paragraph -> page.blocks.add(escape(paragraph)));
    return page.text();
  }

  /** The verdict and this section alone, for a pull request. */
  static String brief(Contents contents, List<String> gateCells, Section section) {
    var page = new Markdown();
    page.blocks.add(Comment.MARK);
    contents
        .gate()
        .ifPresent(gate -> page.verdict(new Gate(gate.result(), gate.verdict(), gateCells)));
    page.section(section);
    contents.model().sets().forEach(set -> page.blocks.add(escape(Setting.headline(set))));
    return page.text();
  }

  private String text() {
    return String.join("\n\n", blocks) + "\n";
  }

  private void verdict(Gate gate) {
    blocks.add("**" + escape(gate.verdict()) + "**");
    list("", gate.cells());
  }

  private void opening(ReportModel model, FlameLinks graphs) {
    model.sets().forEach(set -> blocks.add(escape(Setting.headline(set))));
    List<String> warnings = Cautions.warnings(model);
    if (!warnings.isEmpty()) {
      blocks.add("> [!WARNING]\n" + bullets("> ", warnings));
    }
    Cautions.noise(model).forEach(noise -> blocks.add(escape(noise)));
    for (FlameLinks.Link index : graphs.indexes()) {
      blocks.add("[Hottest frames, " + escape(index.event()) + "](" + index.address() + ")");
    }
    list("## Failed cells", Cautions.reasons(model, CellRuns::failed));
  }

  private void findings(ReportModel model, Rivals rivals) {
    List<Finding> findings = Findings.of(model, rivals);
    Stream<String> advice = findings.stream().map(one -> one.title() + ": " + one.advice());
    list("## Findings", Stream.concat(advice, Cautions.costs(model).stream()).toList());
    if (!findings.isEmpty()) {
      blocks.add(escape(Findings.HOW_TO_READ));
    }
    for (Finding finding : findings) {
      blocks.add("### " + escape(finding.title()));
      blocks.add(escape(finding.aboutBase()));
      table(finding.table());
    }

    list("## Sweeps", Findings.ofSweeps(model));
    list("## The names", Glossary.lines(model.contenders(), model.cases()));
  }

  private void section(Section section) {
    blocks.add("## " + escape(section.title()));
    section.lead().forEach(sentence -> blocks.add(escape(sentence)));
    if (!section.table().rows().isEmpty()) {
      table(section.table());
    }
    list("", section.notes());
    for (Section.Dump dump : section.dumps()) {
      blocks.add("### " + escape(dump.title()));
      // No line can close an indented block, as one could a fenced one.
      blocks.add(dump.text().indent(4).stripTrailing());
    }
  }

  private void overview(Contents contents) {
    ReportModel model = contents.model();
    blocks.add("## At the top thread count");
    blocks.add("**Bold** is a clear winner. " + ReportTable.LEGEND);
    list("", Cautions.notes(model));
    for (Overview overview : Overview.of(model, CaseResults.TOP)) {
      List<ReportTable> tables = contents.tables(overview);
      blocks.add("### " + escape(tables.getFirst().title()));
      tables.forEach(this::table);
    }
  }

  private void details(Contents contents) {
    blocks.add("## Every thread count");
    for (CaseResults ofCase : contents.model().cases()) {
      blocks.add("### " + escape(ofCase.name()));
      blocks.add(escape(Details.about(ofCase)));
      table(Details.table(ofCase, Details.BRIEF));
      ofCase.rankings().forEach(ranking -> list("", remarks(contents, ofCase, ranking)));
      flameGraphs(ofCase, contents.graphs());
    }
  }

  private static List<String> remarks(Contents contents, CaseResults ofCase, Ranking ranking) {
    String threads = "On " + Units.counted(ranking.threads(), "thread") + ", ";
    List<String> remarks = new ArrayList<>();
    for (CellRuns cell : ranking.cells()) {
      String remark = Details.remark(ranking, cell);
      if (!remark.isEmpty()) {
        remarks.add(threads + cell.contender().label() + ": " + remark);
      }
      contents
          .rival()
          .flatMap(rival -> contents.rivals().judge(ofCase, ranking, cell, rival))
          .ifPresent(judged -> remarks.add(threads + Verdicts.sentence(judged) + "."));
    }
    return remarks;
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
    table.split(MOST_COLUMNS).forEach(this::narrowTable);
  }

  private void narrowTable(ReportTable table) {
    Table texts = table.table(Markdown::write);
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < texts.rowCount(); row++) {
      int index = row;
      lines.add(
          texts.columns().stream()
              .map(c -> c.getString(index))
              .collect(joining(" | ", "| ", " |")));
    }
    lines.add(1, "| --- |" + " ---: |".repeat(table.headings().size() - 1));
    blocks.add(String.join("\n", lines));
  }

  private static String write(Entry entry) {
    String text = escape(entry.marked());
    String small = String.join(", ", entry.smallPrint());
    String note = small.isEmpty() ? "" : " (" + escape(small) + ")";
    return (entry.standing() == Standing.WINNER ? "**" + text + "**" : text) + note;
  }

  /** The text on one line, with nothing in it that Markdown would act on. */
  public static String escape(String text) {
    return SPECIAL.matcher(Text.oneLine(text)).replaceAll("\\\\$0");
  }
}
