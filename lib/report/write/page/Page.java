package lib.report.write.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.ClasspathLoader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import lib.report.model.CaseKey;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Crossover;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.Sweep;
import lib.report.sections.Cautions;
import lib.report.sections.Contents;
import lib.report.sections.Details;
import lib.report.sections.FlameLinks;
import lib.report.sections.Hazards;
import lib.report.sections.RatioChart;
import lib.report.sections.ReportTable;
import lib.report.sections.Rerun;
import lib.report.sections.Setting;
import lib.report.sections.View;

/** {@code report.html}: one file that needs no network. The templates escape all they are given. */
public final class Page {
  public static final String SVG_SIGN = "<!-- Handoff's chart -->";

  /** Three times a full run's cells. Charts for many more would make the page slow to write. */
  private static final int MOST_CELLS_CHARTED = 2000;

  /** The page holds every table once for each rival. This is twice what a run of all needs. */
  private static final int MOST_RATIOS = 300_000;

  private static final String PLOTLY = "META-INF/resources/webjars/plotly.js-dist-min/2.9.0/";
  private static final PebbleEngine TEMPLATES =
      new PebbleEngine.Builder().loader(new ClasspathLoader()).strictVariables(true).build();

  private final Contents contents;
  private final ReportModel model;
  private final Anchors anchors;
  private final boolean charted;
  private final Map<String, List<Chart>> plots = new HashMap<>();
  private final Map<CellRuns, Pair> compared = new HashMap<>();
  private final List<Source> sources = new ArrayList<>();
  private final Map<Chart.Display, Integer> figures = new LinkedHashMap<>();

  /** A case's screen. */
  public record CasePart(
      String name, String about, List<RankingPart> rankings, List<Chart> charts) {}

  /** {@code lines} has an element for each row of the table. */
  public record RankingPart(ReportTable table, List<CellNotes> lines, List<String> causes) {}

  /** What the page shows when a cell's row is opened. */
  public record CellNotes(
      String remark,
      List<Hazards.Dump> dumps,
      ReportTable runs,
      String command,
      List<Source> code,
      List<FlameLinks.Link> graphs) {}

  /** A file that was measured. A user's own has no text. */
  public record Source(String path, String text) {}

  private Page(Contents contents) {
    this.contents = contents;
    this.model = contents.model();
    this.anchors = new Anchors(model);
    this.charted = model.cells().size() <= MOST_CELLS_CHARTED;
    contents.comparisons().rows().forEach(pair -> compared.put(pair.cell(), pair));
  }

  public static String render(Contents contents) throws IOException {
    return new Page(contents).render();
  }

  /** A chart for {@code summary.md}, which can run no script. */
  public static String svg(ReportModel model, RatioChart chart) {
    return fill("report/chart.svg", Map.of("chart", chart, "anchors", new Anchors(model)))
        .replaceAll("[\\p{Cc}&&[^\\n]]", " ")
        .strip();
  }

  /** Renders a Pebble template from the class path. */
  public static String fill(String template, Map<String, Object> content) {
    var text = new StringWriter();
    try {
      TEMPLATES.getTemplate(template).evaluate(text, new HashMap<>(content), Locale.ROOT);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private String render() throws IOException {

    List<CasePart> cases = caseParts();
    List<Integer> counts =
        contents.view().rows().stream()
            .flatMap(row -> row.ofCase().threadCounts().stream())
            .distinct()
            .sorted()
            .toList();
    // The highest count is what the first choice shows already.
    List<Integer> threads = new ArrayList<>(counts.subList(0, Math.max(0, counts.size() - 1)));
    threads.addFirst(CaseResults.TOP);
    Map<String, String> rivals = rivals(threads.size());
    Map<String, Object> content = new HashMap<>(Map.of("contents", contents, "anchors", anchors));
    content.putAll(Map.of("cases", cases, "sources", sources, "figures", figures));
    content.putAll(Map.of("rivals", rivals, "threads", threads));
    content.put("rival", contents.view().rival().orElse(""));
    content.put("machines", model.sets().stream().map(Setting::headline).toList());
    content.put("gates", contents.gate().stream().toList());
    content.put("warnings", Cautions.warnings(model));
    content.put("failures", Cautions.reasons(model, CellRuns::failed));
    content.put(
        "kinds",
        Map.of("tier", kinds(Contender::tierName), "language", kinds(Contender::languageName)));
    List<String> facts = new ArrayList<>(Cautions.noise(model));
    model.sets().forEach(set -> facts.addAll(Setting.facts(set)));
    List<String> names = Cautions.names(model, _ -> true);
    content.put("method", List.of(Cautions.notes(model), Setting.method(model), names, facts));
    content.put("results", results(contents));
    content.put("views", views(threads, rivals.keySet()));
    content.put("plots", figures.isEmpty() ? "" : packed(plotly()));
    content.put("style", resource("report/page.css"));
    content.put("script", resource("report/page.js"));
    return fill("report/page.html", content);
  }

  /** Those that share a row with another, by name. Too many leave only that of the flag. */
  private Map<String, String> rivals(int choices) {
    Map<String, String> rivals = new LinkedHashMap<>();
    contents.view().rows().stream()
        .filter(row -> row.cells().size() > 1 && !model.isSuite())
        .flatMap(row -> row.cells().keySet().stream())
        .filter(one -> !one.set().isSmoke())
        .sorted(Contender.ORDER)
        .forEach(
            one ->
                rivals.putIfAbsent(
                    one.impl(), one.set().tag().isEmpty() ? one.heading() : one.impl()));
    boolean fit =
        charted
            && (long) model.cases().size() * choices * model.contenders().size() * rivals.size()
                <= MOST_RATIOS;
    rivals.keySet().removeIf(impl -> !fit && !contents.view().rival().equals(Optional.of(impl)));
    contents.view().rival().ifPresent(impl -> rivals.putIfAbsent(impl, impl));
    return rivals;
  }

  /** The results for each choice of the controls, by the thread count and the rival. */
  private Map<String, String> views(List<Integer> threads, Set<String> rivals) {
    List<View> views = new ArrayList<>();
    for (int count : threads) {
      View plain = View.of(model, count, Optional.empty());
      views.add(plain);
      rivals.forEach(rival -> views.add(plain.against(rival)));
    }
    Map<String, String> packed = new ConcurrentSkipListMap<>();
    views.parallelStream()
        .filter(_ -> views.size() > 1)
        .forEach(
            view ->
                packed.put(
                    view.threads() + " " + view.rival().orElse(""),
                    packed(results(contents.in(view)))));
    return packed;
  }

  private String results(Contents shown) {
    Map<String, Object> content = new HashMap<>(Map.of("anchors", anchors, "figures", figures));
    content.putAll(Map.of("plots", plots, "sections", shown.sections()));
    content.put("legend", shown.legend("Bold", "a click on it"));
    return fill("report/results.html", content);
  }

  private List<String> kinds(Function<Contender, String> kind) {
    return model.contenders().stream()
        .map(kind)
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  private List<CasePart> caseParts() {
    var charts = new Charts(anchors);
    String base = contents.view().base();
    List<Crossover> crossovers = Crossover.against(base, model);
    Map<CaseKey, List<Chart>> along = new HashMap<>();
    for (Sweep sweep : model.sweeps().stream().filter(one -> charted && !one.isOfLoad()).toList()) {
      List<Chart> own = charts.along(sweep, crossovers);
      plots.put(sweep.question(), own);
      sweep
          .cases()
          .forEach(one -> along.computeIfAbsent(one.key(), _ -> new ArrayList<>()).addAll(own));
    }
    contents.sized().stream()
        .collect(groupingBy(one -> one.service().toString()))
        .forEach(
            (service, models) -> plots.put(service, charts.underLoad(models).stream().toList()));
    // jsplot compiles a template for each trace, which is most of the time that a page takes.
    List<List<Chart>> ofCases =
        model.cases().parallelStream().map(one -> chartsOf(one, along)).toList();
    Stream.concat(new TreeMap<>(plots).values().stream(), ofCases.stream())
        .flatMap(List::stream)
        .flatMap(chart -> chart.displays().stream())
        .forEach(display -> figures.putIfAbsent(display, figures.size()));
    List<CasePart> parts = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      List<RankingPart> tables =
          ofCase.rankings().reversed().stream().map(one -> rankingPart(ofCase, one, base)).toList();
      List<Chart> own = ofCases.get(parts.size());
      parts.add(new CasePart(ofCase.name(), Details.about(ofCase), tables, own));
    }
    return parts;
  }

  private List<Chart> chartsOf(CaseResults ofCase, Map<CaseKey, List<Chart>> alongSweeps) {
    if (!charted) {
      return List.of();
    }
    List<Chart> all = new ArrayList<>(alongSweeps.getOrDefault(ofCase.key(), List.of()));
    all.addAll(new Charts(anchors).alongCpus(ofCase));
    ofCase
        .threadCounts()
        .reversed()
        .forEach(count -> all.addAll(new CurveCharts(anchors).of(ofCase.at(count))));
    return all;
  }

  private RankingPart rankingPart(CaseResults ofCase, Ranking ranking, String base) {
    ReportTable table = Details.table(ofCase, ranking, base);
    List<CellNotes> lines = new ArrayList<>();
    for (CellRuns cell : ranking.cells()) {
      Map<String, String> texts = cell.set().codeOf(cell.stored()).texts();
      List<Source> code =
          Details.files(cell).stream()
              .map(path -> new Source(path, texts.getOrDefault(path, "")))
              .toList();
      code.stream()
          .filter(one -> !one.text.isEmpty() && !sources.contains(one))
          .forEach(sources::add);
      String remark = Details.remark(cell, table.rows().get(lines.size()));
      List<Hazards.Dump> dumps = Hazards.dumpOf(cell).stream().toList();
      ReportTable runs = Details.runs(ranking, cell, Optional.ofNullable(compared.get(cell)));
      lines.add(
          new CellNotes(
              remark, dumps, runs, Rerun.command(cell), code, contents.graphs().of(cell)));
    }
    return new RankingPart(table, lines, Details.causes(ofCase, ranking));
  }

  /** Plotly, and each of jsplot's scripts as a function. */
  private String plotly() throws IOException {
    String scripts =
        figures.keySet().stream()
            .map(one -> "() => {" + one.script() + "}")
            .collect(joining(",\n"));
    return "/*\n%s*/\n%s\n;window.figures = [%s];"
        .formatted(resource(PLOTLY + "LICENSE"), resource(PLOTLY + "plotly.min.js"), scripts);
  }

  /** Gzipped, and in Base64. */
  private static String packed(String text) {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String resource(String name) throws IOException {
    try (var stream = Objects.requireNonNull(Page.class.getResourceAsStream("/" + name), name)) {
      return new String(stream.readAllBytes(), UTF_8);
    }
  }
}
