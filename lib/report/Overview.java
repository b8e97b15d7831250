package lib.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.Sheet.Entry;
import lib.report.Sheet.Tone;
import lib.results.Group;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Standing;

/** One group's cases by implementations, at one thread count or at {@link Topic#TOP}. */
record Overview(String title, int threads, List<Topic> topics, List<Contender> contenders) {
  static List<Overview> of(Study study, int threads) {
    boolean ungrouped = study.topics().stream().allMatch(topic -> topic.group() == Group.OTHER);
    List<Overview> overviews = new ArrayList<>();
    for (Group group : Group.values()) {
      List<Topic> topics =
          study.topics().stream()
              .filter(
                  topic ->
                      topic.group() == group
                          && !topic.isHazard()
                          && contests(topic, threads).findAny().isPresent())
              .toList();
      List<Contender> contenders =
          topics.stream()
              .flatMap(topic -> contests(topic, threads))
              .flatMap(contest -> contest.cells().stream().map(Measured::contender))
              .distinct()
              .sorted(Contender.ORDER)
              .toList();
      if (!topics.isEmpty()) {
        overviews.add(
            new Overview(ungrouped ? "All cases" : title(group), threads, topics, contenders));
      }
    }
    return overviews;
  }

  /** A row for each topic, then one for the ratio to best if several topics give one. */
  Sheet sheet() {
    List<Entry> headings = new ArrayList<>(List.of(Entry.of("case")));
    contenders.forEach(
        contender -> headings.add(Entry.of(contender.label(), contender.tierName())));
    List<List<Entry>> rows = new ArrayList<>();
    for (Topic topic : topics) {
      List<Entry> row = new ArrayList<>(List.of(Entry.of(topic.name(), workOf(topic))));
      contenders.forEach(contender -> row.add(entry(topic, contender)));
      rows.add(row);
    }
    Map<Contender, Entry> means = new HashMap<>();
    contenders.stream().map(Contender::origin).distinct().forEach(set -> means.putAll(means(set)));
    if (!means.isEmpty()) {
      List<Entry> row = new ArrayList<>(List.of(Entry.of("ratio to best", "geometric mean")));
      contenders.forEach(contender -> row.add(means.getOrDefault(contender, Entry.EMPTY)));
      rows.add(row);
    }
    return new Sheet(title, headings, rows);
  }

  /** A cell's figure, or its status if it has none. */
  static Entry figure(Contest contest, Measured cell, String note) {
    if (!cell.is(Status.OK)) {
      Tone tone = cell.failed() ? Tone.FAILED : Tone.ABSENT;
      return new Entry(cell.status(), "", cell.reason(), Standing.UNRANKED, Double.NaN, tone);
    }
    Metric figure = contest.figureOf(cell);
    Sample sample = cell.sample(figure);
    if (sample.isEmpty()) {
      String hint = "its runs did not record " + figure.title();
      return new Entry("no figure", "", hint, Standing.UNRANKED, Double.NaN, Tone.ABSENT);
    }
    String doubts = cell.doubts(figure);
    return new Entry(
        figure.format(sample.median()),
        contest.hasOnlyHeapFigure(cell) ? "live heap" : note,
        doubts,
        contest.standing(cell),
        contest.ratioToBest(cell),
        doubts.isEmpty() ? Tone.PLAIN : Tone.DOUBTFUL);
  }

  private Entry entry(Topic topic, Contender contender) {
    Optional<Contest> contest = topic.contest(contender.origin(), threads);
    return contest
        .flatMap(found -> found.cellOf(contender))
        .map(cell -> figure(contest.orElseThrow(), cell, note(topic, cell)))
        .orElse(Entry.EMPTY);
  }

  private static String note(Topic topic, Measured cell) {
    String p99 = Units.time(cell.typical(Metric.P99_NS));
    String handoff = Units.time(cell.typical(Metric.HANDOFF_NS));
    if (!handoff.isEmpty()) {
      return handoff + " a hand-off" + (p99.isEmpty() ? "" : ", p99 " + p99);
    }
    return topic.figure() == Metric.RATE && !p99.isEmpty() ? "p99 " + p99 : speedup(topic, cell);
  }

  static String speedup(Topic topic, Measured cell) {
    double speedup = topic.speedupOverBaseline(cell);
    return Double.isNaN(speedup) || cell.contender().isBaseline()
        ? ""
        : Units.times(speedup) + " sequential";
  }

  private String workOf(Topic topic) {
    String onThreads = Contest.threadsOf(contests(topic, threads).toList());
    return topic.figure().title() + ", n=" + Units.size(topic.problem().size()) + ", " + onThreads;
  }

  /**
   * Ratios to best, all over the same cases. Implementations join in the order of how many cases
   * they ran, and one is left out if it would shrink the shared cases below half.
   */
  private Map<Contender, Entry> means(Origin origin) {
    List<Topic> compared =
        topics.stream()
            .filter(
                topic ->
                    topic.contest(origin, threads).filter(c -> c.rivals().size() > 1).isPresent())
            .toList();
    List<Contender> widestFirst =
        contenders.stream()
            .filter(contender -> contender.origin().equals(origin))
            .sorted(Comparator.comparingInt(contender -> -ranBy(contender, compared).size()))
            .toList();
    List<Topic> shared = compared;
    List<Contender> listed = new ArrayList<>();
    for (Contender contender : widestFirst) {
      List<Topic> remaining = ranBy(contender, shared);
      if (remaining.size() >= 2 && 2 * remaining.size() >= compared.size()) {
        shared = remaining;
        listed.add(contender);
      }
    }
    String note = Units.counted(shared.size(), "case");
    String hint = shared.stream().map(Topic::name).collect(joining(", "));
    Map<Contender, Entry> means = new HashMap<>();
    for (Contender contender : listed) {
      double mean =
          Sample.of(shared.stream().mapToDouble(t -> ratio(t, contender))).geometricMean();
      means.put(
          contender, new Entry(Units.times(mean), note, hint, Standing.UNRANKED, mean, Tone.PLAIN));
    }
    return means;
  }

  private List<Topic> ranBy(Contender contender, List<Topic> among) {
    return among.stream().filter(topic -> !Double.isNaN(ratio(topic, contender))).toList();
  }

  private double ratio(Topic topic, Contender contender) {
    return topic
        .contest(contender.origin(), threads)
        .flatMap(contest -> contest.cellOf(contender).map(contest::ratioToBest))
        .orElse(Double.NaN);
  }

  private static Stream<Contest> contests(Topic topic, int threads) {
    return topic.contests().stream()
        .filter(
            contest -> threads == Topic.TOP ? topic.isTop(contest) : contest.threads() == threads);
  }

  private static String title(Group group) {
    return switch (group) {
      case MULTI_RECEIVER -> "Multi-receiver channels";
      case SINGLE_RECEIVER -> "Single-receiver channels";
      case TASKS -> "Tasks, CPU, locks and memory";
      case FORK_JOIN -> "Fork-join";
      case WAITING -> "Waiting and I/O";
      case OTHER -> "Other cases";
    };
  }
}
