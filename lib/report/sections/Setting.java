package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.Contender;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.MetaFile;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Shards;
import lib.results.Status;
import lib.results.Tier;
import lib.stats.MachineStates;
import lib.stats.Sample;

/** The machine and the method, in words. */
public final class Setting {
  /** Rarer readings are interrupts, and no state. */
  private static final double LEAST_SHARE_OF_A_STATE = 0.01;

  private Setting() {}

  /** One line on where and how a set was measured. */
  public static String headline(ReportedSet set) {
    String name = set.tag().isEmpty() ? "" : set.results().name() + ": ";
    String about =
        set.meta()
            .map(meta -> headline(meta, set))
            .orElse(
                set.isFromJmh()
                    ? "From JMH's JSON, with each fork as a run."
                    : "Machine unknown: no meta.json describes this set.");
    return set.says(name + about);
  }

  private static String headline(Meta meta, ReportedSet set) {
    Shards shards = set.results().shards();
    List<String> parts = new ArrayList<>();
    parts.add(shards.hosts() > 1 ? shards.hosts() + " different hosts" : brief(meta.machine()));
    Optional.ofNullable(meta.versions().get("java"))
        .ifPresent(jdk -> parts.add(jdk.replaceFirst(".*?(\\d[\\d.]*).*", "JDK $1")));
    if (isOurs(set)) {
      Optional.ofNullable(meta.versions().get("go")).ifPresent(go -> parts.add("Go " + go));
      Optional.ofNullable(meta.versions().get("rustc")).ifPresent(it -> parts.add("Rust " + it));
    }
    if (!set.isSuite() || set.isSmoke()) {
      parts.add(meta.plan().profile() + " profile");
    }

    if (!shards.parts().isEmpty()) {
      parts.add(
          shards.parts().size()
              + " of "
              + Units.counted(shards.parts().getFirst().shard().count(), "shard"));
    }
    runsOfCells(set).ifPresent(runs -> parts.add(runs + (set.isSuite() ? " each" : " a cell")));

    if (!meta.plan().code().commit().isEmpty()) {
      parts.add("commit " + meta.plan().code().commit());
    }
    return String.join(" · ", parts);
  }

  private static String brief(Meta.Machine machine) {
    String model = Objects.requireNonNullElse(machine.cpuModel(), "unknown CPU");
    return model.replaceAll("\\((R|TM)\\)| (CPU|Processor)(?= @|$)| @.*", "")
        + ", "
        + Units.counted(machine.cpus(), "CPU");
  }

  /** The gap between two CPUs, and whether the machine has another state. Empty if unknown. */
  static Optional<String> gap(ReportedSet set) {
    MachineStates states = MachineStates.of(set.results().runs());
    // Each kind of host has a gap of its own.
    if (Double.isNaN(states.usualNs()) || set.results().shards().hosts() > 1) {
      return Optional.empty();
    }
    String text =
        "A cache line takes %s from one CPU to another, and that gap is the floor for a hand-off between cores."
            .formatted(Units.time(states.usualNs()));
    if (states.otherShare() >= LEAST_SHARE_OF_A_STATE) {
      text +=
          " The machine has two states: %.0f%% of the time the gap was another, typically %s. Turns were put off then, and %.0f%% of the timing fell in that state."
              .formatted(
                  100 * states.otherShare(),
                  Units.time(states.otherNs()),
                  100 * states.otherShareOfTurns());
    }
    return Optional.of(set.says(text));
  }

  static String machine(Meta.Machine machine) {
    return String.join(
        " · ",
        Objects.requireNonNullElse(machine.cpuModel(), "unknown CPU"),
        Units.counted(machine.cpus(), "CPU") + " on " + Units.counted(machine.cores(), "core"),
        machine.memoryKb() > 0 ? Units.bytes(machine.memoryKb() * 1024.0) : "unknown memory",
        (machine.os() + " " + machine.arch()).strip());
  }

  private static Optional<String> runsOfCells(ReportedSet set) {
    Map<Cell, Integer> runs = new HashMap<>();
    set.results().runs().stream()
        .filter(run -> run.status() == Status.OK)
        .forEach(run -> runs.merge(run.cell(), 1, Integer::sum));
    IntSummaryStatistics counts =
        runs.values().stream().mapToInt(Integer::intValue).summaryStatistics();
    String least = counts.getMin() < counts.getMax() ? counts.getMin() + " to " : "";
    return runs.isEmpty()
        ? Optional.empty()
        : Optional.of(least + Units.counted(counts.getMax(), "run"));
  }

  /** The rest of what is known of a set. */
  public static List<String> facts(ReportedSet set) {
    List<String> facts = new ArrayList<>();
    List<Shards.Part> shards = set.results().shards().parts();
    if (!set.results().id().isEmpty() && shards.isEmpty()) {
      facts.add("Result set: " + set.results().id());
    }
    for (Shards.Part part : shards) {
      facts.add(
          "Shard %d: result set %s. %s"
              .formatted(
                  part.shard().index(),
                  part.meta().setId(),
                  String.join("; ", conditions(part.meta()))));
    }
    set.meta().filter(_ -> shards.isEmpty()).ifPresent(meta -> facts.addAll(conditions(meta)));
    new TreeMap<>(set.meta().map(Meta::versions).orElse(Map.of()))
        .forEach((name, version) -> facts.add(name + ": " + version));
    facts.addAll(recorded(set, "Runtimes: ", Reading::runtime));
    facts.addAll(recorded(set, "Collectors: ", Reading::gc));
    return facts.stream().map(set::says).toList();
  }

  private static List<String> conditions(Meta meta) {
    List<String> facts = new ArrayList<>();
    facts.add("Machine: " + machine(meta.machine()));
    facts.add("Started: " + meta.started());
    if (!meta.plan().code().commit().isEmpty()) {
      facts.add("Handoff's commit: " + meta.plan().code().commit());
    }
    facts.add("CPUs, in the order they were taken: " + meta.plan().cpus());
    facts.add("Seed of the shuffled order: " + meta.plan().seed());
    Double stepNs = meta.plan().stepNs();
    if (stepNs != null) {
      facts.add("CPU work was calibrated at " + Units.time(stepNs) + " a step of splitmix64.");
    }
    Double clockNs = meta.machine().clockNs();
    if (clockNs != null) {
      facts.add("Reading the clock costs " + Units.time(clockNs) + ", which latencies include.");
    }
    return facts;
  }

  private static List<String> recorded(
      ReportedSet set, String title, Function<Reading, String> field) {
    String values =
        set.results().runs().stream()
            .map(Run::reading)
            .filter(Objects::nonNull)
            .map(field)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .collect(joining(", "));
    return values.isEmpty() ? List.of() : List.of(title + values);
  }

  /** What the JVMs among these were given, if some rival of theirs was not. */
  static Optional<String> unequalFlags(List<Contender> contenders, List<CaseResults> cases) {
    Predicate<Contender> hasFlags = one -> one.isJvm() && !one.hasJvmDefaults();
    Set<Contender> among = Set.copyOf(contenders);
    DoubleSummaryStatistics heapsKb =
        cases.stream()
            .flatMap(ofCase -> ofCase.cells().stream())
            .filter(cell -> among.contains(cell.contender()) && hasFlags.test(cell.contender()))
            .filter(cell -> isOurs(cell.contender().set()))
            .flatMap(cell -> cell.runs().stream())
            .flatMap(run -> Stream.ofNullable(run.reading()))
            .flatMap(reading -> Stream.ofNullable(reading.heapMaxKb()))
            .mapToDouble(Long::doubleValue)
            .summaryStatistics();
    if (heapsKb.getCount() == 0 || contenders.stream().allMatch(hasFlags)) {
      return Optional.empty();
    }
    String heaps =
        DoubleStream.of(heapsKb.getMin(), heapsKb.getMax())
            .mapToObj(kb -> Units.bytes(kb * 1024))
            .distinct()
            .collect(joining(" to "));
    boolean hasStockPeer =
        contenders.stream().anyMatch(one -> !one.isJvm() && one.tier() != Tier.TUNED);
    return Optional.of(
        "The JVMs have a heap of "
            + heaps
            + ", fixed and pre-touched unless the case is about memory."
            + (hasStockPeer ? " Untuned programs in other languages are on their defaults." : ""));
  }

  public static List<String> method(ReportModel model) {
    if (model.isSuite()) {
      return List.of(
          "A run is a fresh JVM, as a fork of JMH is. A figure is the median of the runs, for one"
              + " call, and no run is dropped.",
          "Where two builds were measured together, they took turns, and their ratio is taken"
              + " within each pair of runs. It can differ from the ratio of their medians.");
    }
    List<String> method = new ArrayList<>();
    if (model.sets().stream().allMatch(Setting::isOurs)) {
      method.add(
          "A run is a fresh process, and its answer is checked. Warm-up happens inside the process,"
              + " and a run's time is the mean of its timed passes, collector pauses included.");
      boolean inMatches =
          model.sets().stream()
              .flatMap(set -> set.results().runs().stream())
              .anyMatch(run -> run.inMatch().match() != null);
      method.add(
          inMatches
              ? "Rivals run together in matches, taking turns where the case allows. The ratio of"
                  + " two that shared 3 matches is taken within those, and can differ from that of"
                  + " their medians. Unless --reps fixed the runs, close cells got more of them."
              : "Each round runs every cell once, in shuffled order.");
      if (model.sets().stream()
          .flatMap(set -> set.results().runs().stream())
          .anyMatch(run -> run.inMatch().passSize() != null)) {
        method.add(
            "After its first run, a slow rival had shorter passes where the rate does not depend on"
                + " the size. Its figures for a pass are scaled to the cell's size.");
      }
      method.add(
          "The peak RSS of a program with a fixed heap reflects that heap, so read it beside the"
              + " heap in use.");
    }
    method.add(
        "A cell is the median of its runs, with a distribution-free 95% interval from "
            + Sample.LEAST_FOR_INTERVAL
            + " runs on. No outlier is dropped, and one wrong answer voids the cell.");
    method.add(
        "A ratio has a 95% interval. One cell beats another if the difference is significant and"
            + " past the threshold, which is 5% unless a gate set it. Baselines are not ranked.");

    method.add(
        "A percentile such as p99 is the median of the runs' own. A pooled one is of all their"
            + " latencies together, so one bad run can decide it.");
    method.add(
        "Stock is a runtime as shipped, library is a published library, and tuned is code or"
            + " settings chosen for speed. Compare tuned with tuned.");
    return method;
  }

  private static boolean isOurs(ReportedSet set) {
    return set.meta().filter(meta -> meta.format() != MetaFile.FOREIGN_FORMAT).isPresent();
  }
}
