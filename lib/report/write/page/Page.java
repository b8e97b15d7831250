package lib.report.write.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.ClasspathLoader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Sweep;
import lib.report.sections.Cautions;
import lib.report.sections.Details;
import lib.report.sections.Findings;
import lib.report.sections.FlameLinks;
import lib.report.sections.Overview;
import lib.report.sections.ReportTable;
import lib.report.sections.Rerun;
import lib.report.sections.Section;
import lib.report.sections.Setting;

/** {@code report.html}: one file that needs no network. The template escapes all it is given. */
public final class Page {
  /** Three times a full run's cells. Charts for many more would make the page slow to write. */
  static final int MOST_CELLS_CHARTED = 2000;

  private static final String PLOTLY = "META-INF/resources/webjars/plotly.js-dist-min/2.9.0/";

  private final ReportModel model;
  private final FlameLinks graphs;
  private final List<String> impls;
  private final List<Sweep> sweeps;
  private final List<String> figures = new ArrayList<>();

  /** A contender, whose {@code slot} is its implementation's and gives it a colour and a shape. */
  public record Series(int index, String label, String tier, int slot, int set) {}

  /** A table of the overview, with the series of each column and the section of each row. */
  public record Grid(
      int choice, ReportTable table, List<Series> columns, List<Integer> caseParts) {}

  /** A case, with a line for each row of its table. */
  public record CasePart(String about, List<Panel> panels, ReportTable table, List<Line> lines) {}

  /** What goes with a cell's row. */
  public record Line(
      Series series,
      List<Integer> choices,
      String remarks,
      String command,
      List<FlameLinks.Link> graphs) {}

  /** A chart, whose views are the page's figures from this number on. */
  public record Panel(Chart chart, int firstFigure) {}

  private Page(ReportModel model, FlameLinks graphs) {
    this.graphs = graphs;
    this.model = model;
    this.impls = model.contenders().stream().map(Contender::impl).distinct().toList();
    this.sweeps = Sweep.of(model);
  }

  public static String render(ReportModel model, List<Section> sections, FlameLinks graphs)
      throws IOException {
    var html = new StringWriter();
    new PebbleEngine.Builder()
        .loader(new ClasspathLoader())
        .strictVariables(true)
        .build()
        .getTemplate("report/page.html")
        .evaluate(html, new Page(model, graphs).content(sections));
    return html.toString();
  }

  private Map<String, Object> content(List<Section> sections) throws IOException {
    List<ReportedSet> sets = model.sets();
    boolean charted =
        model.cases().stream().mapToInt(t -> t.cells().size()).sum() <= MOST_CELLS_CHARTED;
    Map<String, Object> content = new HashMap<>();
    content.put("title", model.title());
    content.put("machines", sets.stream().map(Setting::headline).toList());
    content.put("warnings", Cautions.warnings(model));
    content.put("findings", Findings.of(model));
    content.put("failures", Cautions.reasons(model, CellRuns::failed));
    content.put("sections", sections);
    content.put("notes", Cautions.notes(model));
    content.put("legend", ReportTable.LEGEND);
    content.put("threadCounts", model.threadCounts());
    content.put("series", model.contenders().stream().map(this::series).toList());
    content.put(
        "grids", model.choices().stream().flatMap(choice -> grids(choice).stream()).toList());
    content.put("caseParts", caseParts(charted));
    content.put("charted", charted);
    content.put("mostCellsCharted", MOST_CELLS_CHARTED);
    content.put("facts", sets.stream().flatMap(set -> Setting.facts(set).stream()).toList());
    content.put("method", Setting.method(model));
    content.put("style", resource("report/page.css"));
    content.put("script", resource("report/charts.js") + resource("report/page.js"));
    content.put("packed", figures.isEmpty() ? "" : packed());
    return content;
  }

  private Series series(Contender contender) {
    int slot = impls.indexOf(contender.impl());
    int index = model.contenders().indexOf(contender);
    return new Series(
        index, contender.label(), contender.tierName(), slot, contender.set().index());
  }

  private List<Grid> grids(int choice) {
    return Overview.of(model, choice).stream()
        .map(
            overview ->
                new Grid(
                    choice,
                    overview.table(),
                    overview.contenders().stream().map(this::series).toList(),
                    overview.cases().stream().map(model.cases()::indexOf).toList()))
        .toList();
  }

  private CasePart casePart(CaseResults ofCase, List<Panel> panels) {
    Map<Ranking, List<Integer>> choices = new HashMap<>();
    model
        .byChoice(ofCase)
        .forEach(
            (rankings, shown) ->
                rankings.forEach(
                    c -> choices.computeIfAbsent(c, unseen -> new ArrayList<>()).addAll(shown)));
    List<Line> lines = new ArrayList<>();
    for (Ranking ranking : ofCase.rankings()) {
      for (CellRuns cell : ranking.cells()) {
        String remarks = Overview.figure(ranking, cell, "").hint();
        List<Integer> shown = choices.getOrDefault(ranking, List.of());
        lines.add(
            new Line(
                series(cell.contender()), shown, remarks, Rerun.command(cell), graphs.of(cell)));
      }
    }
    ReportTable table = Details.table(ofCase, Details.ALL);
    return new CasePart(Details.about(ofCase), panels, table, lines);
  }

  private List<CasePart> caseParts(boolean charted) {
    // jsplot compiles a template for each trace, which is most of the time that a page takes.
    List<List<Chart>> charts =
        model.cases().parallelStream()
            .map(ofCase -> charted ? charts(ofCase) : List.<Chart>of())
            .toList();
    List<CasePart> caseParts = new ArrayList<>();
    for (int i = 0; i < charts.size(); i++) {
      List<Panel> panels = new ArrayList<>();
      for (Chart chart : charts.get(i)) {
        panels.add(new Panel(chart, figures.size()));
        chart.views().forEach(view -> figures.add(view.figure()));
      }
      caseParts.add(casePart(model.cases().get(i), panels));
    }
    return caseParts;
  }

  private List<Chart> charts(CaseResults ofCase) {
    List<Chart> charts = new ArrayList<>();
    SampleCharts.alongThreads(model, ofCase).ifPresent(charts::add);
    sweeps.stream()
        .filter(sweep -> sweep.cases().getFirst().equals(ofCase))
        .forEach(sweep -> charts.addAll(SampleCharts.along(model, sweep)));
    charts.addAll(CurveCharts.of(model, ofCase));
    return charts;
  }

  /** Plotly and the figures as one script, gzipped and in Base64. */
  private String packed() throws IOException {
    String plotly =
        "/*\n" + resource(PLOTLY + "LICENSE") + "*/\n" + resource(PLOTLY + "plotly.min.js");
    String script = plotly + "\n;window.figures = [" + String.join(",\n", figures) + "];";
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(script.getBytes(UTF_8));
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String resource(String name) throws IOException {
    try (InputStream stream = Page.class.getResourceAsStream("/" + name)) {
      return new String(Objects.requireNonNull(stream, name).readAllBytes(), UTF_8);
    }
  }
}
