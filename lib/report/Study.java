package lib.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.harness.Durations;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Group;
import lib.results.Meta;
import lib.results.ResultSet;
import lib.results.Run;

/** Result sets arranged for reading: what every report is made from. */
record Study(
    List<Origin> origins,
    List<Contender> contenders,
    List<Integer> threadCounts,
    List<Topic> topics) {
  /** One for each letter that can tag it. */
  private static final int MOST_SETS = 26;

  /** Numbers and times in rising order, then words. */
  private static final Comparator<String> VALUE_ORDER =
      Comparator.comparingDouble(Study::magnitude).thenComparing(Comparator.naturalOrder());

  static Study of(List<ResultSet> sets) {
    if (sets.size() > MOST_SETS) {
      throw new BadInput(
          "found " + sets.size() + " result sets, and a report shows at most " + MOST_SETS);
    }
    List<Origin> origins =
        IntStream.range(0, sets.size())
            .mapToObj(i -> Origin.of(i, sets.size(), sets.get(i)))
            .toList();
    List<Measured> cells = origins.stream().flatMap(origin -> cellsOf(origin).stream()).toList();
    List<Contender> contenders =
        cells.stream().map(Measured::contender).distinct().sorted(Contender.ORDER).toList();
    List<Topic> topics = new ArrayList<>();
    cells.stream()
        .collect(groupingBy(cell -> cell.cell().workload(), TreeMap::new, toList()))
        .forEach((workload, ofCase) -> topics.addAll(topicsOf(workload, ofCase, origins)));
    topics.sort(Comparator.comparing(Topic::group));
    List<Integer> threadCounts =
        cells.stream().map(cell -> cell.cell().threads()).distinct().sorted().toList();
    return new Study(origins, contenders, threadCounts, topics);
  }

  private static double magnitude(String value) {
    return value.matches("\\d+")
        ? Double.parseDouble(value)
        : Durations.parse(value).stream().asDoubleStream().findAny().orElse(Double.NaN);
  }

  String title() {
    boolean partial = origins.stream().anyMatch(Origin::isPartial);
    return "Handoff results" + (partial ? " (partial)" : "");
  }

  List<Contest> contests() {
    return topics.stream().flatMap(topic -> topic.contests().stream()).toList();
  }

  List<Measured> cells(Origin origin) {
    return contests().stream()
        .filter(contest -> contest.origin().equals(origin))
        .flatMap(contest -> contest.cells().stream())
        .toList();
  }

  /** What the page's thread picker offers. */
  List<Integer> choices() {
    List<Integer> counts = threadCounts();
    return Stream.concat(Stream.of(Topic.TOP), counts.size() > 1 ? counts.stream() : Stream.empty())
        .toList();
  }

  /** A topic's contests that show together, with the choices under which they do. */
  Map<List<Contest>, List<Integer>> byChoice(Topic topic) {
    return choices().stream().collect(groupingBy(topic::shownAt, LinkedHashMap::new, toList()));
  }

  private static List<Measured> cellsOf(Origin origin) {
    List<Run> all = origin.set().runs();
    Map<Cell, List<Run>> byCell =
        all.stream().collect(groupingBy(Run::cell, HashMap::new, toList()));
    origin
        .plan()
        .ifPresent(plan -> plan.cells().forEach(cell -> byCell.putIfAbsent(cell, List.of())));
    Map<String, List<Run>> byImpl = all.stream().collect(groupingBy(run -> run.cell().impl()));
    Map<String, Contender> contenders = new HashMap<>();
    List<Measured> cells = new ArrayList<>();
    byCell.forEach(
        (cell, runs) -> {
          Contender contender =
              contenders.computeIfAbsent(
                  cell.impl(),
                  impl -> Contender.of(origin, impl, byImpl.getOrDefault(impl, List.of())));
          cells.add(new Measured(contender, cell, runs));
        });
    return cells;
  }

  private static List<Topic> topicsOf(String workload, List<Measured> cells, List<Origin> origins) {
    Optional<Meta.CaseInfo> info =
        origins.stream().flatMap(origin -> origin.caseInfo(workload).stream()).findFirst();
    boolean weighsTasks =
        cells.stream().anyMatch(cell -> !cell.sample(Metric.BYTES_PER_TASK).isEmpty());
    Metric figure =
        info.map(known -> Metric.judging(known.figure()))
            .orElse(weighsTasks ? Metric.BYTES_PER_TASK : Metric.RATE);
    Map<Problem, List<Measured>> byProblem =
        cells.stream().collect(groupingBy(cell -> Problem.of(cell.cell())));
    List<Problem> problems = new ArrayList<>(byProblem.keySet());
    List<String> telling = tellingParams(problems, info);
    Comparator<Problem> order = Comparator.comparingLong(Problem::size);
    for (String key : telling) {
      order = order.thenComparing(problem -> problem.params().getOrDefault(key, ""), VALUE_ORDER);
    }
    problems.sort(order);
    boolean severalSizes = problems.getFirst().size() != problems.getLast().size();
    return problems.stream()
        .map(
            problem ->
                new Topic(
                    problem,
                    name(problem, severalSizes, telling),
                    info.map(Meta.CaseInfo::description).orElse(""),
                    info.map(Meta.CaseInfo::group).orElse(Group.OTHER),
                    figure,
                    contestsOf(figure, byProblem.getOrDefault(problem, List.of()))))
        .toList();
  }

  /** The parameters that differ among a case's problems, or from the case's own. */
  private static List<String> tellingParams(List<Problem> problems, Optional<Meta.CaseInfo> info) {
    Map<String, String> usual =
        info.map(Meta.CaseInfo::params).orElse(problems.getFirst().params());
    return problems.stream()
        .flatMap(problem -> problem.params().keySet().stream())
        .distinct()
        .sorted()
        .filter(
            key ->
                problems.stream()
                    .anyMatch(p -> !Objects.equals(p.params().get(key), usual.get(key))))
        .toList();
  }

  private static String name(Problem problem, boolean withSize, List<String> telling) {
    String size = withSize ? " " + Units.size(problem.size()) : "";
    String params =
        telling.stream()
            .filter(problem.params()::containsKey)
            .map(key -> " " + key + "=" + problem.params().get(key))
            .collect(joining());
    return problem.workload() + size + params;
  }

  private static List<Contest> contestsOf(Metric figure, List<Measured> cells) {
    record Key(Origin origin, int threads) {}
    return cells.stream()
        .sorted(
            Comparator.comparingInt((Measured cell) -> cell.contender().origin().index())
                .thenComparingInt(cell -> cell.cell().threads())
                .thenComparing(Measured::contender, Contender.ORDER))
        .collect(
            groupingBy(
                cell -> new Key(cell.contender().origin(), cell.cell().threads()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(sameWork -> new Contest(figure, sameWork))
        .toList();
  }
}
