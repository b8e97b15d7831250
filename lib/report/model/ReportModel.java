package lib.report.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import lib.harness.Durations;
import lib.results.Benchmark;
import lib.results.Better;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Hazard;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Entrant;
import lib.stats.Judge;
import lib.stats.Lead;

/** Result sets arranged for reading: what every report is made from. */
public record ReportModel(
    List<ReportedSet> sets,
    List<Contender> contenders,
    List<Integer> threadCounts,
    List<CaseResults> cases,
    CellTable table,
    List<Sweep> sweeps,
    Judge judge) {
  /** Numbers and times in rising order, then words. */
  private static final Comparator<String> VALUE_ORDER =
      Comparator.comparingDouble(ReportModel::magnitude).thenComparing(Comparator.naturalOrder());

  public static ReportModel of(List<ResultSet> results) {
    return of(results, Comparison.DEFAULT_THRESHOLD_PCT, Scoring.AS_STORED);
  }

  /** {@code thresholdPct} is the least change that counts. */
  public static ReportModel of(List<ResultSet> results, double thresholdPct, Scoring scoring) {
    Map<Benchmark, String> names =
        Benchmark.namesOf(
            results.stream()
                .filter(_ -> results.size() > 1)
                .flatMap(set -> set.runs().stream())
                .flatMap(run -> run.benchmark().stream())
                .toList());
    List<ReportedSet> sets = new ArrayList<>();
    for (ResultSet set : results) {
      sets.add(
          ReportedSet.of(sets.size(), results.size(), set, ShownCell.allOf(set, scoring, names)));
    }
    Map<String, Entrant.Criterion> criteria = new HashMap<>();
    Function<String, Entrant.Criterion> criterionOf =
        workload -> criteria.computeIfAbsent(workload, _ -> criterionOf(workload, sets));
    List<CellRuns> cells =
        sets.stream().flatMap(set -> cellsOf(set, criterionOf).stream()).toList();
    List<Judge.Sides> variants =
        Succession.among(cells).stream().map(Succession::entrants).toList();
    int planned = sets.stream().mapToInt(ReportedSet::variantsInAllShards).sum();
    Judge judge = Judge.of(thresholdPct, variants, Math.max(0, planned - variants.size()));
    List<Contender> contenders =
        cells.stream().map(CellRuns::contender).distinct().sorted(Contender.ORDER).toList();
    List<CaseResults> cases = new ArrayList<>();
    cells.stream()
        .collect(groupingBy(cell -> cell.cell().workload(), TreeMap::new, toList()))
        .forEach((workload, ofCase) -> cases.addAll(resultsOf(workload, ofCase, sets, judge)));
    List<String> defined =
        sets.stream()
            .flatMap(set -> set.plan().stream())
            .flatMap(plan -> plan.cases().stream())
            .map(Meta.CaseInfo::name)
            .toList();
    cases.sort(
        Comparator.comparing((CaseResults ofCase) -> ofCase.info().group())
            .thenComparingInt(ofCase -> defined.indexOf(ofCase.key().workload())));
    List<Integer> threadCounts =
        cells.stream().map(cell -> cell.cell().threads()).distinct().sorted().toList();
    return new ReportModel(
        sets, contenders, threadCounts, cases, new CellTable(cases), Sweep.among(cases), judge);
  }

  private static double magnitude(String value) {
    return value.matches("\\d+")
        ? Double.parseDouble(value)
        : Durations.parse(value).stream().asDoubleStream().findAny().orElse(Double.NaN);
  }

  public int indexOf(Contender contender) {
    return Collections.binarySearch(contenders, contender, Contender.ORDER);
  }

  /** Whether its cases are JMH benchmarks. */
  public boolean isSuite() {
    return sets.stream().allMatch(ReportedSet::isSuite);
  }

  /** What a reader calls one of its cells. */
  public String noun() {
    return isSuite() ? "benchmark" : "cell";
  }

  public String title() {
    return "Handoff results" + (missing().isEmpty() ? "" : " (partial)");
  }

  /** Each reason why the sets are not the whole of their plans. */
  public List<String> missing() {
    List<String> missing = new ArrayList<>();
    for (ReportedSet set : sets) {
      List<String> ofShards = set.results().shards().missing();
      ofShards.forEach(reason -> missing.add(set.says(reason)));
      if (ofShards.isEmpty() && set.isPartial()) {
        missing.add(set.says("the run is unfinished, or has lost lines"));
      }
    }
    return missing;
  }

  /** Each variant paired with its base. The newer of the two is the judged cell. */
  public List<Pair> variants() {
    return cases.stream()
        .flatMap(
            ofCase ->
                Succession.among(ofCase.cells()).stream()
                    .map(change -> Pair.of(ofCase, judge, change.after(), change.before())))
        .toList();
  }

  public List<Ranking> rankings() {
    return cases.stream().flatMap(ofCase -> ofCase.rankings().stream()).toList();
  }

  public List<CellRuns> cells() {
    return cases.stream().flatMap(ofCase -> ofCase.cells().stream()).toList();
  }

  public List<CellRuns> cells(ReportedSet set) {
    return cells().stream().filter(cell -> cell.set().equals(set)).toList();
  }

  private static List<CellRuns> cellsOf(
      ReportedSet set, Function<String, Entrant.Criterion> criterionOf) {
    List<Run> all = set.shown().stream().flatMap(one -> one.runs().stream()).toList();
    Map<String, List<Run>> byImpl = all.stream().collect(groupingBy(run -> run.cell().impl()));
    Map<String, List<Run>> byCase = all.stream().collect(groupingBy(run -> run.cell().workload()));
    Map<String, Contender> contenders = new HashMap<>();
    Map<String, List<Metric>> metrics = new HashMap<>();
    List<CellRuns> cells = new ArrayList<>();
    for (ShownCell shown : set.shown()) {
      Cell cell = shown.cell();
      Contender contender =
          contenders.computeIfAbsent(
              cell.impl(), impl -> Contender.of(set, impl, byImpl.getOrDefault(impl, List.of())));
      cells.add(
          new CellRuns(
              contender,
              shown,
              metrics.computeIfAbsent(
                  cell.workload(),
                  name -> set.familyMetrics(name, byCase.getOrDefault(name, List.of()))),
              criterionOf.apply(cell.workload())));
    }
    return cells;
  }

  /**
   * A cell leaves out a default, such as work=0, which needs a label where others differ from it.
   */
  private static Function<CellRuns, CaseKey> keyAmong(
      List<CellRuns> cells, Optional<Meta.CaseInfo> info) {
    // Older results do not list their defaults.
    Map<String, String> defaults = new TreeMap<>(Map.of(Lead.WORK, "0"));
    info.ifPresent(known -> defaults.putAll(known.defaults()));
    defaults
        .keySet()
        .removeIf(
            name ->
                cells.stream().noneMatch(cell -> cell.cell().params().containsKey(name))
                    && info.filter(known -> known.params().containsKey(name)).isEmpty());
    return cell -> {
      CaseKey key = cell.set().keyOf(cell.cell());
      Map<String, String> params = new TreeMap<>(defaults);
      params.putAll(key.params());
      return new CaseKey(key.workload(), key.size(), params);
    };
  }

  private static List<CaseResults> resultsOf(
      String workload, List<CellRuns> cells, List<ReportedSet> sets, Judge judge) {
    Optional<Meta.CaseInfo> info =
        sets.stream().flatMap(set -> set.caseInfo(workload).stream()).findFirst();
    Figure judgedBy = cells.getFirst().entrant().criterion().figure();
    Metric figure =
        info.stream()
            .flatMap(known -> known.metrics().stream())
            .filter(own -> !judgedBy.isBuiltIn() && own.name().equals(judgedBy.name()))
            .findFirst()
            .orElseGet(() -> cells.getFirst().metricOf(judgedBy));
    Map<CaseKey, List<CellRuns>> byKey = cells.stream().collect(groupingBy(keyAmong(cells, info)));
    List<CaseKey> keys = new ArrayList<>(byKey.keySet());
    List<String> telling = tellingParams(keys, info, cells.getFirst().set().isSuite());
    Comparator<CaseKey> order = Comparator.comparingLong(CaseKey::size);
    for (String param : telling) {
      order = order.thenComparing(key -> key.params().getOrDefault(param, ""), VALUE_ORDER);
    }
    keys.sort(order);
    boolean severalSizes = keys.getFirst().size() != keys.getLast().size();
    Meta.CaseInfo known = info.orElse(Meta.CaseInfo.UNKNOWN);
    List<CaseResults> results = new ArrayList<>();
    for (CaseKey key : keys) {
      List<String> own = telling.stream().filter(key.params()::containsKey).toList();
      List<Ranking> rankings = rankingsOf(figure, byKey.getOrDefault(key, List.of()), judge);
      results.add(new CaseResults(key, own, severalSizes, known, figure, rankings));
    }
    return results;
  }

  /** What the case is judged by: from the first set that describes it, or else from its runs. */
  private static Entrant.Criterion criterionOf(String workload, List<ReportedSet> sets) {
    Optional<Meta.CaseInfo> info =
        sets.stream().flatMap(set -> set.caseInfo(workload).stream()).findFirst();
    List<Run> runs =
        sets.stream()
            .flatMap(set -> set.results().runs().stream())
            .filter(run -> run.cell().workload().equals(workload) && run.status() == Status.OK)
            .toList();
    boolean weighsTasks =
        runs.stream().anyMatch(run -> !Double.isNaN(Figure.BYTES_PER_TASK.in(run)));
    Figure figure =
        info.map(Meta.CaseInfo::figure).orElse(weighsTasks ? Figure.BYTES_PER_TASK : Figure.RATE);
    Better better = figure.betterWith(info.map(Meta.CaseInfo::metrics).orElse(List.of()));
    return new Entrant.Criterion(figure, better, Hazard.isOne(info, runs));
  }

  /** The parameters that differ among a case's keys, or from its defaults. A benchmark has none. */
  private static List<String> tellingParams(
      List<CaseKey> keys, Optional<Meta.CaseInfo> info, boolean isSuite) {
    Map<String, String> usual =
        isSuite ? Map.of() : info.map(Meta.CaseInfo::params).orElse(keys.getFirst().params());
    return keys.stream()
        .flatMap(key -> key.params().keySet().stream())
        .distinct()
        .sorted()
        .filter(
            param ->
                keys.stream()
                    .anyMatch(p -> !Objects.equals(p.params().get(param), usual.get(param))))
        .toList();
  }

  private static List<Ranking> rankingsOf(Metric figure, List<CellRuns> cells, Judge judge) {
    Comparator<CellRuns> bySet = Comparator.comparingInt(cell -> cell.set().index());
    Map<CellRuns, List<CellRuns>> alike =
        new TreeMap<>(bySet.thenComparingInt(cell -> cell.cell().threads()));
    cells.stream()
        .sorted(Comparator.comparing(CellRuns::contender, Contender.ORDER))
        .forEach(cell -> alike.computeIfAbsent(cell, _ -> new ArrayList<>()).add(cell));
    return alike.values().stream().map(sameWork -> new Ranking(figure, sameWork, judge)).toList();
  }
}
