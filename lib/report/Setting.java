package lib.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import lib.results.Meta;
import lib.results.MetaFile;
import lib.results.Reading;
import lib.results.Run;
import lib.stats.Sample;

/** The machine and the method, in words. */
final class Setting {
  private Setting() {}

  /** One line on where and when a set was measured. */
  static String headline(Origin origin) {
    String name = origin.tag().isEmpty() ? "" : origin.set().name() + ": ";
    String about =
        origin
            .meta()
            .map(Setting::headline)
            .orElse("Machine unknown: no meta.json describes this set.");
    return origin.says(name + about);
  }

  private static String headline(Meta meta) {
    Meta.Machine machine = meta.machine();
    return String.join(
        " · ",
        Objects.requireNonNullElse(machine.cpuModel(), "unknown CPU"),
        Units.counted(machine.cpus(), "CPU") + " on " + Units.counted(machine.cores(), "core"),
        machine.memoryKb() > 0 ? Units.bytes(machine.memoryKb() * 1024.0) : "unknown memory",
        (machine.os() + " " + machine.arch()).strip(),
        meta.plan().profile() + " profile",
        Units.counted(meta.plan().reps(), "run") + " a cell",
        meta.started().split("T", 2)[0]);
  }

  /** The rest of what is known of a set. */
  static List<String> facts(Origin origin) {
    List<String> facts = new ArrayList<>();
    if (!origin.set().id().isEmpty()) {
      facts.add("Result set: " + origin.set().id());
    }
    origin.meta().ifPresent(meta -> facts.addAll(facts(meta)));
    facts.addAll(recorded(origin, "Runtimes: ", Reading::runtime));
    facts.addAll(recorded(origin, "Collectors: ", Reading::gc));
    return facts.stream().map(origin::says).toList();
  }

  private static List<String> facts(Meta meta) {
    List<String> facts = new ArrayList<>();
    facts.add("Started: " + meta.started());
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
    new TreeMap<>(meta.versions()).forEach((name, version) -> facts.add(name + ": " + version));
    return facts;
  }

  private static List<String> recorded(
      Origin origin, String title, Function<Reading, String> field) {
    String values =
        origin.set().runs().stream()
            .map(Run::reading)
            .filter(Objects::nonNull)
            .map(field)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .collect(joining(", "));
    return values.isEmpty() ? List.of() : List.of(title + values);
  }

  static List<String> method(Study study) {
    List<String> method = new ArrayList<>();
    if (study.origins().stream().allMatch(Setting::isOurs)) {
      method.add(
          "A run is a fresh process, and its answer is checked. Each round runs every cell once,"
              + " in shuffled order. Warm-up happens inside the process, and a run's time is the"
              + " mean of its timed passes, collector pauses included.");
      method.add(
          "A JVM runs on a fixed, pre-touched heap unless the case is about footprint. Its peak"
              + " RSS reflects that heap, so read it beside the heap in use.");
    }
    method.add(
        "A cell is the median of its runs, with a distribution-free 95% interval from "
            + Sample.LEAST_FOR_INTERVAL
            + " runs on. No outlier is dropped, and one wrong answer voids the cell.");
    method.add(
        "A winner's interval clears every other's, and its median leads by 2% or more. Otherwise"
            + " the best is tied with all that it does not clear. Baselines take no part.");
    method.add(
        "A ratio over several cases is a geometric mean. Ratio to best covers the cases that every"
            + " implementation which shows one has run.");
    method.add(
        "Latency percentiles come from the runs' merged histograms. A case that is judged by p99,"
            + " and runs without histograms, give the median of the runs' own percentiles.");
    method.add(
        "Stock is a runtime as shipped, library is a published library, and tuned is code or"
            + " settings chosen for speed. Compare tuned with tuned.");
    return method;
  }

  private static boolean isOurs(Origin origin) {
    return origin.meta().filter(meta -> meta.format() != MetaFile.FOREIGN_FORMAT).isPresent();
  }
}
