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
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Implementation;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.Details;
import lib.report.sections.FlameLinks;
import lib.report.sections.ReportAnswer;
import lib.report.sections.ReportTable;
import lib.report.sections.Rerun;
import lib.report.sections.Setting;
import lib.report.sections.Shortlist;
import lib.results.Format;

/** {@code report.html}: one file that needs no network. The template escapes all it is given. */
public final class Page {
  /** Three times a full run's cells. Charts for many more would make the page slow to write. */
  static final int MOST_CELLS_CHARTED = 2000;

  private static final String PLOTLY = "META-INF/resources/webjars/plotly.js-dist-min/2.9.0/";

  /** The page holds every table once for each rival. This is twice what a full run needs. */
  private static final int MOST_RATIOS = 300_000;

  private final Contents contents;
  private final ReportModel model;

  private final List<String> figures = new ArrayList<>();
  private final boolean charted;

  /** A case's section. {@code lines} has an element for each row of its table. */
  public record CasePart(
      String about, List<Panel> panels, ReportTable table, List<CellNotes> lines) {}

  /** What the page shows when a cell's row is opened. */
  public record CellNotes(
      List<Integer> choices,
      String remarks,
      List<String> runs,
      String command,
      List<FlameLinks.Link> graphs) {}

  /** A chart, and the index of its first display in the page's list of figures. */
  public record Panel(Chart chart, int firstFigure) {}

  private Page(Contents contents) {
    this.contents = contents;
    this.model = contents.model();

    this.charted = model.cells().size() <= MOST_CELLS_CHARTED;
  }

  public static String render(Contents contents) throws IOException {
    return fill("report/page.html", new Page(contents).content());
  }

  /** Renders a Pebble template from the class path. */
  public static String fill(String template, Map<String, Object> content) throws IOException {
    var text = new StringWriter();
    new PebbleEngine.Builder()
        .loader(new ClasspathLoader())
        .strictVariables(true)
        .build()
        .getTemplate(template)
        .evaluate(text, content, Locale.ROOT);
    return text.toString();
  }

  /** The implementations that the reader can choose to compare with. */
  private List<String> rivals() {
    List<String> all =
        model.implementations().stream().map(Implementation::impl).distinct().toList();
    long entries =
        (long) model.cases().size() * model.choices().size() * model.implementations().size();
    return charted && entries * all.size() <= MOST_RATIOS
        ? all
        : contents.view().rival().stream().toList();
  }

  private Map<String, Object> content() throws IOException {
    List<ReportedSet> sets = model.sets();
    List<String> rivals = rivals();
    var anchors = new Anchors(model);
    Map<String, Object> content = new HashMap<>();
    content.put("title", model.title());
    content.put("gates", contents.gate().stream().toList());
    content.put("machines", sets.stream().map(Setting::headline).toList());
    content.put("warnings", Cautions.warnings(model));
    content.put("failures", Cautions.reasons(model, CellRuns::failed));
    content.put("flameIndexes", contents.graphs().indexes());
    content.put("rivals", rivals);
    content.put("rival", contents.view().rival().orElse(""));
    content.put("tiers", kinds(Implementation::tierName));
    content.put("languages", kinds(Implementation::languageName));
    content.put("threadCounts", model.threadCounts());
    content.put("sections", contents.sections());
    content.put("repeatsChanges", contents.overviews().isEmpty());
    content.put(
        "limits",
        List.of(
            ReportAnswer.MOST_IN_A_REPORT,
            Shortlist.MOST_COLUMNS,
            Shortlist.MOST_IN_A_CHART,
            Shortlist.IN_A_CROWDED_CHART));
    content.put("anchors", anchors);
    content.put("caseParts", caseParts());
    content.put("charted", charted);
    content.put("mostCellsCharted", MOST_CELLS_CHARTED);
    content.put("notes", Cautions.notes(model, model.implementations()));
    content.put(
        "facts",
        Stream.concat(
                sets.stream().flatMap(set -> Setting.facts(set).stream()),
                Cautions.noise(model).stream())
            .toList());
    content.put("method", Setting.method(model));
    content.put("style", resource("report/page.css"));
    content.put(
        "script",
        resource("report/charts.js")
            + resource("report/filter.js")
            + resource("report/overview.js")
            + resource("report/page.js"));
    content.put(
        "views", packed(Format.JSON.writeValueAsString(new Views(contents, anchors).all(rivals))));
    content.put("plots", figures.isEmpty() ? "" : packed(plots()));
    return content;
  }

  private List<String> kinds(Function<Implementation, String> kind) {
    return model.implementations().stream()
        .map(kind)
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  private CasePart casePart(CaseResults ofCase, List<Panel> panels) {

    List<CellNotes> lines = new ArrayList<>();
    for (Ranking ranking : ofCase.rankings()) {
      List<Integer> choices =
          model.choices().stream().filter(one -> ofCase.shownAt(one).contains(ranking)).toList();
      for (CellRuns cell : ranking.cells()) {
        lines.add(
            new CellNotes(
                choices,
                Details.remark(ranking, cell),
                Details.runs(ranking, cell),
                Rerun.command(cell),
                contents.graphs().of(cell)));
      }
    }
    return new CasePart(Details.about(ofCase), panels, Details.table(ofCase), lines);
  }

  private List<CasePart> caseParts() {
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
        chart.displays().forEach(display -> figures.add(display.figure()));
      }
      caseParts.add(casePart(model.cases().get(i), panels));
    }
    return caseParts;
  }

  private List<Chart> charts(CaseResults ofCase) {
    List<Chart> charts = new ArrayList<>(SampleCharts.alongThreads(model, ofCase));
    model.sweeps().stream()
        .filter(sweep -> sweep.cases().getFirst().equals(ofCase))
        .forEach(
            sweep -> {
              charts.addAll(CrossoverCharts.along(sweep, contents.crossovers(), model));
              charts.addAll(SampleCharts.along(model, sweep));
            });
    charts.addAll(CurveCharts.of(model, ofCase));
    return charts;
  }

  /** Plotly and the cases' figures, as one script. */
  private String plots() throws IOException {
    String plotly =
        "/*\n" + resource(PLOTLY + "LICENSE") + "*/\n" + resource(PLOTLY + "plotly.min.js");
    return plotly + "\n;window.figures = [" + String.join(",\n", figures) + "];";
  }

  /** Gzipped, and in Base64. */
  private static String packed(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String resource(String name) throws IOException {
    try (InputStream stream = Page.class.getResourceAsStream("/" + name)) {
      return new String(Objects.requireNonNull(stream, name).readAllBytes(), UTF_8);
    }
  }
}
