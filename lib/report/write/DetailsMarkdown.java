package lib.report.write;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.Units;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.Details;
import lib.report.sections.FlameLinks;
import lib.report.sections.Hazards;
import lib.report.sections.ReportTable;
import lib.report.sections.Setting;

/** {@code details.md}: every cell with every figure and its code, the machine and the method. */
public final class DetailsMarkdown {
  public static final String TITLE = "# Handoff details";

  private DetailsMarkdown() {}

  public static String render(Contents contents) {
    ReportModel model = contents.model();
    String base = contents.view().base();
    var page = new Markdown();
    page.raw(TITLE);
    page.raw(
        "The answers and any warnings are in [the summary](summary.md). † is unsure, and the list"
            + " under its table says why. A ratio is taken within paired runs, and has its 95%"
            + " interval in brackets.");
    for (CaseResults ofCase : model.cases()) {
      page.heading(2, ofCase.name());
      page.paragraph(Details.about(ofCase));
      for (Ranking ranking : ofCase.rankings()) {
        ReportTable table = Details.table(ofCase, ranking, base);
        List<String> remarks = new ArrayList<>(Details.causes(ofCase, ranking));
        for (int row = 0; row < table.rows().size(); row++) {
          CellRuns cell = ranking.cells().get(row);
          String remark = Details.remark(cell, table.rows().get(row));
          remarks.addAll(
              remark.isEmpty() ? List.of() : List.of(cell.contender().heading() + ": " + remark));
        }
        page.table(table);
        page.list(remarks);
      }
      code(page, ofCase);
      links(page, ofCase, contents.graphs());
    }
    List<String> names = Cautions.names(model, _ -> true);
    if (!names.isEmpty()) {
      page.heading(2, "The names");
      page.list(names);
    }
    page.heading(2, "Machine and method");
    model.sets().forEach(set -> page.list(Setting.facts(set)));
    page.list(Cautions.noise(model));
    page.list(Cautions.notes(model));
    Setting.method(model).forEach(page::paragraph);
    return page.text();
  }

  private static void code(Markdown page, CaseResults ofCase) {
    Set<String> scripts = new LinkedHashSet<>();
    for (CellRuns cell : ofCase.cells()) {
      Details.files(cell).stream()
          .limit(1)
          .forEach(path -> scripts.add(cell.contender().label() + " is " + path));
    }
    page.paragraph(scripts.isEmpty() ? "" : "Code: " + String.join("; ", scripts) + ".");
  }

  /** Flame graphs and thread dumps. */
  private static void links(Markdown page, CaseResults ofCase, FlameLinks graphs) {
    List<String> links = new ArrayList<>();
    for (CellRuns cell : ofCase.cells()) {
      String name = cell.contender().label() + " on " + Units.counted(cell.cell().threads(), "CPU");
      for (FlameLinks.Link link : graphs.of(cell)) {
        links.add("[" + Markdown.escape(name + ", " + link.event()) + "](" + link.address() + ")");
      }
      Hazards.dumpOf(cell)
          .ifPresent(
              dump -> {
                page.paragraph("The thread dump of " + name + ", with any pinned threads first:");
                // Use an indented block, because a line of the dump could close a fenced one.
                page.raw((dump.before() + dump.frame() + dump.after()).indent(4).stripTrailing());
              });
    }
    if (!links.isEmpty()) {
      page.raw("Flame graphs: " + String.join(" · ", links));
    }
  }
}
