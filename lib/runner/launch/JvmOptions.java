package lib.runner.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.JvmFlag;
import lib.results.JvmFlag.HeapSize;
import lib.runner.build.Built;
import lib.runner.catalog.JvmTweak;
import lib.runner.catalog.Program;
import lib.runner.plan.Pace;
import lib.runner.plan.Trial;

/** A script's JVM options: the runner's, then its own, then its variant's. */
final class JvmOptions {
  private static final Predicate<String> COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC").asMatchPredicate();

  /** The harness's own option. Without it, a JVM only prints a warning. */
  private static final String QUIET_HARNESS = "--enable-native-access=ALL-UNNAMED";

  private JvmOptions() {}

  static List<String> of(Trial trial, Program.Script script, Built built, boolean hugePages) {
    List<String> chosen = new ArrayList<>(built.jvmOptions());
    script.withheldOptions().forEach(chosen::remove);
    if (script.jvmTweaks().contains(JvmTweak.COMPACT_HEADERS)) {
      chosen.add("-XX:+UseCompactObjectHeaders");
    }
    List<String> added = script.addedOptions();
    for (Predicate<String> kind : List.of(COLLECTOR, JvmFlag.FIRST_HEAP, JvmFlag.HEAP_LIMIT)) {
      if (added.stream().anyMatch(kind)) {
        // A first size that was chosen for another limit could exceed this one.
        chosen.removeIf(kind.equals(JvmFlag.HEAP_LIMIT) ? kind.or(JvmFlag.FIRST_HEAP) : kind);
      }
    }
    chosen.addAll(added);
    if (script.jvmDefaults()) {
      chosen.remove(QUIET_HARNESS);
      return chosen;
    }
    return Stream.concat(usual(trial, chosen, hugePages).stream(), chosen.stream()).toList();
  }

  /** Left alone, a JVM picks its collector by the CPU count and its heap by the machine. */
  private static List<String> usual(Trial trial, List<String> chosen, boolean hugePages) {
    List<String> options = new ArrayList<>();
    if (chosen.stream().noneMatch(COLLECTOR)) {
      options.add("-XX:+UseG1GC");
    }
    boolean footprint = trial.ofCase().family().aboutFootprint();
    options.addAll(heap(trial.demand().heapMib(), footprint, chosen));
    if (!footprint && !trial.pace().equals(Pace.COLD)) {
      // Otherwise warm passes pay for page faults until the collector has been through the heap.
      options.add("-XX:+AlwaysPreTouch");
      if (hugePages && !chosen.contains(JvmFlag.NO_HUGE_PAGES)) {
        options.add("-XX:+UseTransparentHugePages");
      }
    }
    options.add("-XX:ActiveProcessorCount=" + trial.threads());
    options.add("-XX:+ExitOnOutOfMemoryError");
    // The shared file of counters can stall a safepoint on disk I/O.
    options.add("-XX:+PerfDisableSharedMem");
    return options;
  }

  /** Sets -Xms or -Xmx only if the user did not, so that a variant changes one thing. */
  private static List<String> heap(long usualMib, boolean footprint, List<String> chosen) {
    List<String> options = new ArrayList<>();
    Optional<String> limit = JvmFlag.sizeIn(chosen, JvmFlag.HEAP_LIMIT).map(HeapSize::text);
    if (chosen.stream().noneMatch(JvmFlag.HEAP_LIMIT)) {
      long first = JvmFlag.sizeIn(chosen, JvmFlag.FIRST_HEAP).map(HeapSize::mib).orElse(0L);
      long mib = Math.max(usualMib, first);
      limit = Optional.of(mib % 1024 == 0 ? mib / 1024 + "g" : mib + "m");
      options.add("-Xmx" + limit.get());
    }
    if (chosen.stream().noneMatch(JvmFlag.FIRST_HEAP)) {
      limit.ifPresent(size -> options.addFirst("-Xms" + (footprint ? "16m" : size)));
    }
    return options;
  }
}
