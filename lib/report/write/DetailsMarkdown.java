package lib.report.write;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.report.model.CaseKey;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.sections.Cautions;
import lib.report.sections.Claims;
import lib.report.sections.Contents;
import lib.report.sections.Details;
import lib.report.sections.FlameLinks;
import lib.report.sections.Glossary;
import lib.report.sections.Section;
import lib.report.sections.Setting;

/** {@code details.md}: every cell with every figure, the names, the machine and the method. */
public final class DetailsMarkdown {
  public static final String TITLE = "# Handoff details";

  private DetailsMarkdown() {}

  public static String render(Contents contents) {
    ReportModel model = contents.model();
    var page = new Markdown();
    page.raw(TITLE);
    page.raw("The answers and any warnings are in [the summary](summary.md).");
    Map<CaseKey, List<Pair>> against =
        contents.againstRival().stream().collect(groupingBy(pair -> pair.ofCase().key()));
    for (CaseResults ofCase : model.cases()) {
      page.heading(2, ofCase.name());
      page.paragraph(Details.about(ofCase));
      page.table(Details.table(ofCase));
      page.list(remarks(ofCase, against.getOrDefault(ofCase.key(), List.of())));
      flameGraphs(ofCase, contents.graphs()).ifPresent(page::raw);
    }
    for (Section.Dump dump :
        contents.sections().stream().flatMap(one -> one.dumps().stream()).toList()) {
      page.heading(2, dump.title());
      // Use an indented block, because a line of the dump could close a fenced one.
      page.raw(dump.text().indent(4).stripTrailing());
    }
    List<String> names = Glossary.lines(model, model.implementations());
    if (!names.isEmpty()) {
      page.heading(2, "The names");
      page.list(names);
    }
    page.heading(2, "Machine and method");
    model.sets().forEach(set -> page.list(Setting.facts(set)));
    page.list(Cautions.noise(model));
    page.list(Cautions.notes(model, model.implementations()));
    Setting.method(model).forEach(page::paragraph);
    return page.text();
  }

  private static List<String> remarks(CaseResults ofCase, List<Pair> againstRival) {
    List<String> remarks = new ArrayList<>();
    for (Ranking ranking : ofCase.rankings()) {
      String threads =
          ofCase.where(ranking.cells().getFirst()).map(where -> "On " + where + ", ").orElse("");
      for (CellRuns cell : ranking.cells()) {
        String remark = Details.remark(ranking, cell);
        if (!remark.isEmpty()) {
          remarks.add(threads + cell.implementation().label() + ": " + remark);
        }
        againstRival.stream()
            .filter(pair -> pair.cell().equals(cell))
            .forEach(pair -> remarks.add(threads + Claims.sentence(pair)));
      }
    }
    return remarks;
  }

  private static Optional<String> flameGraphs(CaseResults ofCase, FlameLinks graphs) {
    List<String> links = new ArrayList<>();
    for (CellRuns cell : ofCase.cells()) {
      String name = cell.implementation().label() + " on " + cell.cell().threads();
      for (FlameLinks.Link link : graphs.of(cell)) {
        links.add("[" + Markdown.escape(name + ", " + link.event()) + "](" + link.address() + ")");
      }
    }
    return Optional.of("Flame graphs: " + String.join(" · ", links)).filter(_ -> !links.isEmpty());
  }
}
