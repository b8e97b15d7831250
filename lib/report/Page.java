package lib.report;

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

/** {@code report.html}: one file that needs no network. The template escapes all it is given. */
public final class Page {
  /** Three times a full run's cells. Charts for many more would make the page slow to write. */
  static final int MOST_CELLS_CHARTED = 2000;

  private static final String PLOTLY = "META-INF/resources/webjars/plotly.js-dist-min/2.9.0/";

  private final Study study;
  private final Graphs graphs;
  private final List<String> impls;
  private final List<Sweep> sweeps;
  private final List<String> figures = new ArrayList<>();

  /** A contender, whose {@code slot} is its implementation's and gives it a colour and a shape. */
  public record Series(int index, String label, String tier, int slot, int set) {}

  /** A table of the overview, with the series of each column and the section of each row. */
  public record Grid(int choice, Sheet sheet, List<Series> columns, List<Integer> sections) {}

  /** A topic, with a line for each row of its sheet. */
  public record Section(String about, List<Panel> panels, Sheet sheet, List<Line> lines) {}

  /** What goes with a cell's row. */
  public record Line(
      Series series,
      List<Integer> choices,
      String remarks,
      String command,
      List<Graphs.Link> graphs) {}

  /** A chart, whose views are the page's figures from this number on. */
  public record Panel(Chart chart, int firstFigure) {}

  private Page(Study study, Graphs graphs) {
    this.graphs = graphs;
    this.study = study;
    this.impls = study.contenders().stream().map(Contender::impl).distinct().toList();
    this.sweeps = Sweep.of(study);
  }

  static String render(Study study, List<Digest> digests, Graphs graphs) throws IOException {
    var html = new StringWriter();
    new PebbleEngine.Builder()
        .loader(new ClasspathLoader())
        .strictVariables(true)
        .build()
        .getTemplate("report/page.html")
        .evaluate(html, new Page(study, graphs).content(digests));
    return html.toString();
  }

  private Map<String, Object> content(List<Digest> digests) throws IOException {
    List<Origin> origins = study.origins();
    boolean charted =
        study.topics().stream().mapToInt(t -> t.cells().size()).sum() <= MOST_CELLS_CHARTED;
    Map<String, Object> content = new HashMap<>();
    content.put("title", study.title());
    content.put("machines", origins.stream().map(Setting::headline).toList());
    content.put("warnings", Cautions.warnings(study));
    content.put("findings", Findings.of(study));
    content.put("failures", Cautions.reasons(study, Measured::failed));
    content.put("digests", digests);
    content.put("notes", Cautions.notes(study));
    content.put("legend", Sheet.LEGEND);
    content.put("threadCounts", study.threadCounts());
    content.put("series", study.contenders().stream().map(this::series).toList());
    content.put(
        "grids", study.choices().stream().flatMap(choice -> grids(choice).stream()).toList());
    content.put("sections", sections(charted));
    content.put("charted", charted);
    content.put("mostCellsCharted", MOST_CELLS_CHARTED);
    content.put(
        "facts", origins.stream().flatMap(origin -> Setting.facts(origin).stream()).toList());
    content.put("method", Setting.method(study));
    content.put("style", resource("report/page.css"));
    content.put("script", resource("report/charts.js") + resource("report/page.js"));
    content.put("packed", figures.isEmpty() ? "" : packed());
    return content;
  }

  private Series series(Contender contender) {
    int slot = impls.indexOf(contender.impl());
    int index = study.contenders().indexOf(contender);
    return new Series(
        index, contender.label(), contender.tierName(), slot, contender.origin().index());
  }

  private List<Grid> grids(int choice) {
    return Overview.of(study, choice).stream()
        .map(
            overview ->
                new Grid(
                    choice,
                    overview.sheet(),
                    overview.contenders().stream().map(this::series).toList(),
                    overview.topics().stream().map(study.topics()::indexOf).toList()))
        .toList();
  }

  private Section section(Topic topic, List<Panel> panels) {
    Map<Contest, List<Integer>> choices = new HashMap<>();
    study
        .byChoice(topic)
        .forEach(
            (contests, shown) ->
                contests.forEach(
                    c -> choices.computeIfAbsent(c, unseen -> new ArrayList<>()).addAll(shown)));
    List<Line> lines = new ArrayList<>();
    for (Contest contest : topic.contests()) {
      for (Measured cell : contest.cells()) {
        String remarks = Overview.figure(contest, cell, "").hint();
        List<Integer> shown = choices.getOrDefault(contest, List.of());
        lines.add(
            new Line(
                series(cell.contender()), shown, remarks, Rerun.command(cell), graphs.of(cell)));
      }
    }
    Sheet sheet = Details.sheet(topic, Details.ALL);
    return new Section(Details.about(topic), panels, sheet, lines);
  }

  private List<Section> sections(boolean charted) {
    // jsplot compiles a template for each trace, which is most of the time that a page takes.
    List<List<Chart>> charts =
        study.topics().parallelStream()
            .map(topic -> charted ? charts(topic) : List.<Chart>of())
            .toList();
    List<Section> sections = new ArrayList<>();
    for (int i = 0; i < charts.size(); i++) {
      List<Panel> panels = new ArrayList<>();
      for (Chart chart : charts.get(i)) {
        panels.add(new Panel(chart, figures.size()));
        chart.views().forEach(view -> figures.add(view.figure()));
      }
      sections.add(section(study.topics().get(i), panels));
    }
    return sections;
  }

  private List<Chart> charts(Topic topic) {
    List<Chart> charts = new ArrayList<>();
    SampleCharts.alongThreads(study, topic).ifPresent(charts::add);
    sweeps.stream()
        .filter(sweep -> sweep.topics().getFirst().equals(topic))
        .forEach(sweep -> charts.addAll(SampleCharts.along(study, sweep)));
    charts.addAll(CurveCharts.of(study, topic));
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
