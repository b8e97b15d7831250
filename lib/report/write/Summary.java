package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import lib.report.model.CellRuns;
import lib.report.model.Implementation;
import lib.report.model.ReportModel;
import lib.report.model.Units;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.FlameLinks;
import lib.report.sections.Glossary;
import lib.report.sections.Overview;
import lib.report.sections.ReportAnswer;
import lib.report.sections.ReportTable;
import lib.report.sections.Section;
import lib.report.sections.Setting;
import lib.report.sections.View;

/** {@code summary.md}: the answers, the chart and a table for each group. */
public final class Summary {
  public static final String CHART = "chart.svg";
  public static final String DETAILS = "details.md";

  private static final int MOST_FAILURES = 8;

  private Summary() {}

  /** {@code chartTitle} is empty if there is no chart. */
  public static String render(Contents contents, String chartTitle) {
    ReportModel model = contents.model();
    View view = contents.view();
    var page = new Markdown();
    page.raw("# " + model.title());
    model.sets().forEach(set -> page.paragraph(Setting.headline(set)));
    contents.gate().ifPresent(gate -> page.verdict(gate.verdict(), gate.cells()));
    List<String> warnings = new ArrayList<>(Cautions.warnings(model));
    warnings.addAll(
        Markdown.first(MOST_FAILURES, Cautions.reasons(model, CellRuns::failed), DETAILS));
    page.warnings(warnings);
    List<ReportAnswer> answers = contents.answers();
    if (!answers.isEmpty()) {
      page.heading(2, ("Answers " + view.where()).strip());
    }
    for (ReportAnswer answer : answers) {
      page.raw("**" + Markdown.escape(answer.question()) + "** " + Markdown.escape(answer.text()));
      if (!answer.whys().isEmpty()) {
        page.list(answer.whys());
      }
    }
    if (!chartTitle.isEmpty()) {
      page.raw("![" + Markdown.escape(chartTitle) + "](" + CHART + ")");
    }
    List<ReportTable> tables = new ArrayList<>();
    for (Section section : contents.sections()) {
      page.section(section, section.notes());
      tables.add(section.table());
    }
    Set<Implementation> shown = new TreeSet<>(Overview.COLUMN_ORDER);
    for (Overview overview : contents.overviews()) {
      page.heading(2, overview.title());
      page.paragraph(overview.caption(view.where()));
      tables.add(overview.table());
      page.table(tables.getLast());
      shown.addAll(overview.columns());
    }
    page.paragraph(
        ReportTable.legend(
            tables, answers.stream().map(ReportAnswer::text).collect(joining()), "Bold"));

    notesAndLinks(page, contents, shown);
    return page.text();
  }

  private static void notesAndLinks(Markdown page, Contents contents, Set<Implementation> shown) {
    ReportModel model = contents.model();
    List<String> notes = new ArrayList<>(Glossary.lines(model, List.copyOf(shown)));
    notes.addAll(Cautions.notes(model, List.copyOf(shown)));
    if (!notes.isEmpty()) {
      page.heading(2, "Notes");
      page.list(notes);
    }
    long hidden = shown.isEmpty() ? 0 : model.implementations().size() - shown.size();
    page.raw(
        "[The details]("
            + DETAILS
            + ") have "
            + (hidden > 0 ? Units.counted(hidden, "more implementation") + ", " : "")
            + "each case's costs, the machine and the method.");
    for (FlameLinks.Link index : contents.graphs().indexes()) {
      page.raw("[Hottest frames, " + Markdown.escape(index.event()) + "](" + index.address() + ")");
    }
  }
}
