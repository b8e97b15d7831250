package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Glossary;
import lib.report.model.ReportModel;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.FlameLinks;
import lib.report.sections.Section;
import lib.report.sections.Setting;
import lib.report.write.page.Page;

/** {@code summary.md} with its charts. */
public final class Summary {
  public static final String CHART = "chart.svg";
  public static final String CPU_CHART = "cpus.svg";
  public static final String DETAILS = "details.md";

  private static final int MOST_FAILURES = 8;

  /** A table of the page may be wider, since it scrolls and can be filtered. */
  private static final int MOST_COLUMNS = 9;

  /** The tuned table also has each one's stock runtime. */
  private static final int MOST_WITH_TUNED = 12;

  private Summary() {}

  /** The text of each file, by its name. */
  public static Map<String, String> render(Contents contents, String name) throws IOException {
    ReportModel model = contents.model();
    Map<String, String> files = new LinkedHashMap<>();
    var page = new Markdown(model.table());
    page.raw("# " + model.title());
    model.sets().forEach(set -> page.paragraph(Setting.headline(set)));
    contents.gate().ifPresent(gate -> page.verdict(gate.verdict(), gate.cells()));
    List<String> warnings = new ArrayList<>(Cautions.warnings(model));
    warnings.addAll(
        Markdown.first(MOST_FAILURES, Cautions.reasons(model, CellRuns::failed), DETAILS));
    page.warnings(warnings);
    for (Section section : contents.sections()) {
      boolean isTuned =
          section.table().headings().stream()
              .anyMatch(one -> one.contender() != null && one.contender().isTuned());
      page.section(section.narrowedTo(isTuned ? MOST_WITH_TUNED : MOST_COLUMNS));
      String file = section.table().rows().isEmpty() ? CHART : CPU_CHART;
      if (section.chart().isPresent() && !files.containsKey(file)) {
        files.put(file, Page.svg(model, section.chart().get()));
        page.raw("![" + Markdown.escape(section.chart().get().title()) + "](" + file + ")");
      }
    }

    List<String> notes = new ArrayList<>(Cautions.names(model, one -> !Glossary.knows(one)));
    notes.addAll(Cautions.notes(model));
    String details =
        "[The details]("
            + DETAILS
            + ") have each case's costs and code, the machine and the method.";
    Stream<String> items =
        Stream.concat(
            notes.stream().map(Markdown::escape),
            Stream.of((contents.legend("Bold", "its link") + " " + details).strip()));
    page.heading(2, "Notes");
    page.raw(items.map("- "::concat).collect(joining("\n")));
    for (FlameLinks.Link index : contents.graphs().indexes()) {
      page.raw("[Hottest frames, " + Markdown.escape(index.event()) + "](" + index.address() + ")");
    }
    files.put(name, page.text());
    return files;
  }
}
