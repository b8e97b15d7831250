//DEPS tech.tablesaw:tablesaw-core:0.44.4
//DEPS tech.tablesaw:tablesaw-jsplot:0.44.4
//DEPS io.pebbletemplates:pebble:3.2.4
//DEPS org.webjars.npm:plotly.js-dist-min:2.9.0
//DEPS org.apache.commons:commons-text:1.15.0
//DEPS org.slf4j:slf4j-nop:2.0.12
//SOURCES *.java */*.java write/page/*.java ../stats/*.java ../cli/Cli.java ../harness/Durations.java
//FILES report/page.html=write/page/page.html report/page.css=write/page/page.css
//FILES report/results.html=write/page/results.html report/parts.html=write/page/parts.html
//FILES report/page.js=write/page/page.js report/chart.svg=write/page/chart.svg
//FILES report/glossary.properties=../../workloads/glossary.properties
//RUNTIME_OPTIONS --sun-misc-unsafe-memory-access=allow

package lib.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.report.compare.Comparisons;
import lib.report.compare.Gate;
import lib.report.compare.Rivals;
import lib.report.compare.Unpaired;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Crossover;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.Scoring;
import lib.report.model.Sized;
import lib.report.sections.Contents;
import lib.report.sections.Figures;
import lib.report.sections.FlameLinks;
import lib.report.sections.View;
import lib.report.write.ComparisonCsv;
import lib.report.write.CrossoverCsv;
import lib.report.write.Csv;
import lib.report.write.DetailsMarkdown;
import lib.report.write.SizingCsv;
import lib.report.write.Summary;
import lib.report.write.Terminal;
import lib.report.write.page.Page;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.ResultSet;
import lib.results.ResultSets;
import lib.results.Status;
import lib.stats.Comparison;
import tech.tablesaw.api.Table;

/** Makes the reports from result files. */
public final class Reports {
  public static final String CSV = "summary.csv";
  public static final String MARKDOWN = "summary.md";
  public static final String PAGE = "report.html";

  public static final String COMPARISON = "compare.csv";
  public static final String SIZING = "sizing.csv";
  public static final String CROSSOVER = "crossover.csv";

  private Reports() {}

  /**
   * What the command prints once the files are written.
   *
   * @param headline the main tables, as lines for a terminal
   */
  public record Written(String headline, Gate gate) {}

  /**
   * What to compare.
   *
   * @param baseline earlier results to compare with; without them, variants are compared with their
   *     bases
   * @param thresholdPct the smallest change that counts; overrides the one stored with the results
   * @param rival the implementation to show every other as a ratio to
   */
  public record Comparing(
      Optional<Path> baseline,
      Optional<Double> thresholdPct,
      boolean failOnUnclear,
      Optional<String> rival,
      Scoring scoring) {
    public Comparing(
        Optional<Path> baseline,
        Optional<Double> thresholdPct,
        boolean failOnUnclear,
        Optional<String> rival) {
      this(baseline, thresholdPct, failOnUnclear, rival, Scoring.AS_STORED);
    }

    public static Comparing against(Optional<String> rival) {
      return new Comparing(Optional.empty(), Optional.empty(), false, rival);
    }
  }

  /** {@link #write(List, Comparing, Set, Path)} with variants against their bases. */
  public static Written write(List<Path> sources, Path out) throws IOException {
    return write(sources, Comparing.against(Optional.empty()), Set.of(), out);
  }

  /**
   * Writes the reports into a folder, and warnings about the sources to standard error.
   *
   * @param sources result folders, their {@code raw.jsonl} files, or folders of shards
   */
  public static Written write(
      List<Path> sources, Comparing comparing, Set<Export> exports, Path out) throws IOException {
    // Tablesaw takes a second to scan the class path on first use, so start that in the background.
    Thread.ofPlatform().daemon().start(Table::create);
    ReportFiles.requireOurs(out, exports);
    List<ResultSet> results = ResultSets.read(sources);
    Optional<Meta.Plan> planned = Optional.ofNullable(results.getFirst().meta()).map(Meta::plan);
    Optional<Double> gatePct =
        comparing.thresholdPct().or(() -> planned.map(Meta.Plan::thresholdPct));
    boolean failOnUnclear =
        comparing.failOnUnclear()
            || (comparing.thresholdPct().isEmpty()
                && planned.filter(Meta.Plan::failOnUnclear).isPresent());
    boolean gated = gatePct.isPresent() || failOnUnclear;
    double thresholdPct = gatePct.orElse(Comparison.DEFAULT_THRESHOLD_PCT);
    Scoring scoring = comparing.scoring().orAsStored(results);
    comparing.scoring().requireKnownIn(results);
    ReportModel model = ReportModel.of(results, thresholdPct, scoring);
    List<String> impls = model.contenders().stream().map(Contender::impl).toList();
    comparing.rival().ifPresent(rival -> Rivals.requireKnown(rival, impls));
    Optional<ReportModel> before =
        comparing.baseline().isPresent()
            ? Optional.of(
                ReportModel.of(
                    ResultSets.read(List.of(comparing.baseline().get())), thresholdPct, scoring))
            : Optional.empty();
    Comparisons comparisons =
        before
            .map(old -> Comparisons.against(old, model))
            .orElseGet(() -> Comparisons.ofVariants(model));
    List<Sized> sized = Sized.allOf(model);
    List<Sized> measured = sized.stream().filter(one -> !one.contender().set().isSmoke()).toList();
    Gate gate = Gate.on(model, before, comparisons, failOnUnclear);
    if (!Files.isDirectory(out)) {
      Files.createDirectories(out);
    }
    View view = View.of(model, CaseResults.TOP, comparing.rival());
    Optional<Gate> asked = gated ? Optional.of(gate) : Optional.empty();
    var contents = Contents.of(view, new FlameLinks(sources, out), comparisons, measured, asked);
    Map<String, String> texts = texts(contents, sized);
    for (Export export :
        Stream.concat(exports.stream(), ReportFiles.exportsIn(out).stream()).distinct().toList()) {
      texts.put(export.file, export.render(contents));
    }
    ReportFiles.replace(out, texts);
    return new Written(Terminal.render(contents), gate);
  }

  /** The text of each report, by file name. */
  private static Map<String, String> texts(Contents contents, List<Sized> sized)
      throws IOException {
    ReportModel model = contents.model();
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put(CSV, Csv.of(model.table().published()));
    texts.putAll(Summary.render(contents, MARKDOWN));
    texts.put(Summary.DETAILS, DetailsMarkdown.render(contents));
    texts.put(PAGE, Page.render(contents));
    List<Pair> againstRival =
        contents.view().rival().map(name -> Rivals.against(model, name)).orElse(List.of());
    List<Pair> pairs =
        Stream.concat(contents.comparisons().rows().stream(), againstRival.stream())
            .distinct()
            .toList();
    List<Unpaired> unpaired = contents.comparisons().unpaired();
    if (!pairs.isEmpty() || !unpaired.isEmpty()) {
      texts.put(COMPARISON, ComparisonCsv.render(pairs, unpaired));
    }
    List<Crossover> crossovers = Crossover.against(contents.view().base(), model);
    if (!crossovers.isEmpty()) {
      texts.put(CROSSOVER, CrossoverCsv.render(crossovers));
    }
    if (!sized.isEmpty()) {
      texts.put(SIZING, SizingCsv.render(sized));
    }
    return texts;
  }

  /** Each finished cell's median with its unit, as the reports show it. */
  public static Map<Cell, String> figures(ResultSet set) {
    Map<Cell, String> figures = new HashMap<>();
    for (Ranking ranking : ReportModel.of(List.of(set)).rankings()) {
      for (CellRuns cell : ranking.cells()) {
        if (cell.is(Status.OK)) {
          String median = Figures.measured(cell, ranking.figureOf(cell)).text();
          figures.put(cell.cell(), median + " " + ranking.figureOf(cell).title());
        }
      }
    }
    return figures;
  }
}
