package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Benchmark;
import lib.results.Cause;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Sample;
import org.apache.commons.lang3.StringUtils;

/** All that is known of a case, for {@code details.md} and the page. */
public final class Details {
  /** For memory cases. Their passes include waits and forced collections, so times are left out. */
  private static final Set<Metric> OF_MEMORY =
      Set.of(Metrics.HEAP_BYTES_PER_TASK, Metrics.PEAK_RSS);

  /** These are a case's figure or have no place here. Any other of {@link Metrics} has a column. */
  private static final Set<Metric> LEFT_OUT =
      Set.of(Metrics.RATE, Metrics.BYTES_PER_TASK, Metrics.OUTCOME, Metrics.CPU_S);

  /** A JMH benchmark has no passes. */
  private static final Set<Metric> OF_A_PASS = Set.of(Metrics.GC_MS, Metrics.COLD, Metrics.WALL);

  /** The details that the reports show elsewhere. */
  private static final Set<String> SHOWN_ELSEWHERE = Set.of("outcome", "thread_dump", "uses");

  private Details() {}

  /** A row for each of the ranking's cells: its figure, its ratio to the base, and its costs. */
  public static ReportTable table(CaseResults ofCase, Ranking ranking, String base) {
    Metric figure = ranking.figure();
    List<Metric> metrics = metricsOf(ofCase, ranking);
    boolean isPlain = !ranking.set().isSuite() || ofCase.threadCounts().size() > 1;
    String where = isPlain ? "On " + Ranking.cpusOf(List.of(ranking)) : "build";
    Optional<CellRuns> rival =
        ranking.cellOf(base).filter(_ -> !ofCase.isUnlike() && !ranking.set().isSmoke());
    String times = "× " + rival.map(one -> one.contender().title()).orElse("");
    var headings = new ArrayList<>(Entry.all(where, figure.title(), "95% interval", "runs", times));
    metrics.forEach(metric -> headings.add(Entry.of(metric.title())));
    Map<Boolean, Ranking> standings = new HashMap<>();
    List<List<Entry>> rows = new ArrayList<>();
    for (CellRuns cell : ranking.cells()) {
      Contender one = cell.contender();
      Ranking rivals =
          standings.computeIfAbsent(
              one.isTuned(),
              tuned ->
                  ranking.among(it -> it.contender().isTuned() == tuned && !ofCase.isUnlike()));
      Sample sample = cell.sample(figure);
      double speedup = one.isBaseline() ? Double.NaN : ofCase.speedupOverBaseline(cell);
      List<Entry> row = new ArrayList<>();
      row.add(
          Entry.of(one.heading(), one.title().equals(one.label()) ? "" : one.impl())
              .heading(one)
              .from(cell));
      row.add(
          (cell.is(Status.OK) ? Figures.measured(cell, figure) : Figures.of(cell, figure))
              .ranked(rivals)
              .noting(Double.isNaN(speedup) ? "" : Units.times(speedup) + " sequential"));
      row.add(
          Entry.of(
              cell.has(figure) && sample.hasInterval()
                  ? Units.of(figure, sample.low()) + " – " + Units.of(figure, sample.high())
                  : ""));
      row.add(Entry.of(Integer.toString(cell.samples().size())));
      row.add(
          rival
              .flatMap(other -> Pair.ofRivals(ofCase, ranking.judge(), cell, other))
              .map(pair -> Figures.of(List.of(pair)).noting(Claims.interval(pair)))
              .orElse(Entry.EMPTY));
      metrics.forEach(
          metric -> row.add(cell.has(metric) ? Figures.measured(cell, metric) : Entry.EMPTY));
      rows.add(row);
    }
    return new ReportTable(headings, rows).withoutEmptyColumns();
  }

  private static List<Metric> metricsOf(CaseResults ofCase, Ranking ranking) {
    Metric figure = ranking.figure();
    List<Metric> common = new ArrayList<>(Metrics.all());
    common.removeAll(LEFT_OUT);
    common.removeIf(one -> figure.equals(Metrics.BYTES_PER_TASK) && !OF_MEMORY.contains(one));
    common.removeIf(one -> Metrics.isScore(figure) && OF_A_PASS.contains(one));
    common.addAll(0, ofCase.familyMetrics());
    common.remove(figure);
    return common;
  }

  /** What the case measures, with its size and every parameter. */
  public static String about(CaseResults ofCase) {
    CellRuns any = ofCase.cells().getFirst();
    Optional<Benchmark> benchmark = any.identity().map(one -> one.score().benchmark());
    if (benchmark.isPresent()) {
      return (benchmark.get().name() + " " + benchmark.get().mode()).strip();
    }
    String sizes =
        ofCase.cells().stream()
            .map(cell -> Units.size(cell.cell().size()))
            .distinct()
            .collect(joining("/", "n=", " "));
    String description =
        ofCase.isAsDefined() && !ofCase.wording().title().isEmpty()
            ? ": " + ofCase.info().description()
            : "";
    return ofCase.title(ofCase.rankings().getLast())
        + description
        + " ("
        + (sizes + any.cell().paramsText()).strip()
        + ")";
  }

  /** Each known cause that this ranking bears out, with its figures. */
  public static List<String> causes(CaseResults ofCase, Ranking ranking) {
    Map<Cause, String> shown = new LinkedHashMap<>();
    for (CellRuns cell :
        ofCase.wording().causes().isEmpty() ? List.<CellRuns>of() : ranking.rivals()) {
      for (CellRuns other : ranking.rivals()) {
        Pair.ofRivals(ofCase, ranking.judge(), cell, other)
            .ifPresent(
                pair ->
                    Why.declared(pair)
                        .ifPresent(cause -> shown.putIfAbsent(cause, Why.evidence(pair))));
      }
    }
    return List.copyOf(shown.values());
  }

  /** Why a cell has no figure, why any of its entries has a †, and what else it recorded. */
  public static String remark(CellRuns cell, List<Entry> row) {
    Set<String> parts = new LinkedHashSet<>();
    for (Entry entry : row.stream().filter(one -> one.tone() != Tone.PLAIN).toList()) {
      parts.addAll(List.of(entry.hint().split("; ")));
    }
    Map<String, Object> details =
        new TreeMap<>(cell.samples().isEmpty() ? Map.of() : cell.samples().getFirst().details());
    details.keySet().removeAll(SHOWN_ELSEWHERE);
    details.forEach((name, value) -> parts.add(name + " in the first run: " + shortened(value)));
    return String.join("; ", parts);
  }

  private static String shortened(Object detail) {
    return StringUtils.abbreviate(detail.toString(), "…", 200);
  }

  /** Each run's value and warnings, beside that of the base in the same match if there is one. */
  public static ReportTable runs(Ranking ranking, CellRuns cell, Optional<Pair> compared) {
    Metric figure = compared.map(Pair::figure).orElse(ranking.figureOf(cell));
    boolean paired = compared.filter(pair -> pair.shift().paired()).isPresent();
    List<Run> ofBase = new ArrayList<>(compared.map(pair -> pair.base().runs()).orElse(List.of()));
    String unit = Metrics.isScore(figure) ? "" : ", " + figure.title();
    List<List<Entry>> rows = new ArrayList<>();
    for (int index = 0; index < cell.runs().size() || !ofBase.isEmpty(); index++) {
      Optional<Run> own = cell.runs().stream().skip(index).findFirst();
      Optional<Run> other =
          ofBase.stream()
              .filter(
                  run -> !paired || own.isEmpty() || Objects.equals(run.round(), own.get().round()))
              .findFirst();
      other.ifPresent(ofBase::remove);
      double ratio =
          paired ? valueOf(own, cell, figure) / valueOf(other, cell, figure) : Double.NaN;
      Entry number = Entry.of(Integer.toString(index + 1));
      Entry times = Entry.of(Units.times(ratio));
      rows.add(List.of(number, run(other, cell, figure), run(own, cell, figure), times));
    }
    List<Entry> headings =
        Entry.all(
            paired ? "match" : "run",
            compared.map(Pair::baseLabel).orElse("") + unit,
            cell.contender().label() + unit,
            "ratio");
    return new ReportTable(headings, rows).withoutEmptyColumns();
  }

  private static double valueOf(Optional<Run> run, CellRuns reader, Metric figure) {
    return run.filter(one -> one.status() == Status.OK)
        .map(one -> reader.valueIn(one, figure))
        .orElse(Double.NaN);
  }

  private static Entry run(Optional<Run> made, CellRuns reader, Metric figure) {
    if (made.isEmpty()) {
      return Entry.EMPTY;
    }
    Run run = made.get();
    if (run.status() != Status.OK) {
      return Entry.toned(
          run.status().toString(), Objects.requireNonNullElse(run.reason(), ""), Tone.FAILED);
    }
    String notes =
        Stream.of(
                run.text("outcome").orElse(""),
                CellRuns.isUnsettled(run) ? "warm-up did not settle" : "",
                CellRuns.isDisturbed(run) ? "disturbed by other load" : "")
            .filter(note -> !note.isEmpty())
            .collect(joining(", "));
    return Entry.of(Units.of(figure, valueOf(made, reader, figure)), notes);
  }

  /** The paths of a cell's code, with its script first. */
  public static List<String> files(CellRuns cell) {
    String family =
        cell.set().caseInfo(cell.stored().workload()).map(Meta.CaseInfo::family).orElse("");
    return cell.set().codeOf(cell.stored()).filesOf(family, cell.stored().impl());
  }
}
