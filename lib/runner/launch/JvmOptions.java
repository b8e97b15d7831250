package lib.runner.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.runner.build.Built;
import lib.runner.catalog.Program;
import lib.runner.plan.Trial;

/** A script's JVM options: the runner's, then its own, then its variant's. */
final class JvmOptions {
  private static final Predicate<String> COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC").asMatchPredicate();
  private static final Predicate<String> HEAP =
      Pattern.compile("-Xm[sx].*|-XX:(Max|Initial|Min)(HeapSize|RAM|RAMPercentage)=.*")
          .asMatchPredicate();
  private static final String LARGEST_HEAP = "(-Xmx|-XX:MaxHeapSize=)";

  /** The harness's own option. Without it, a JVM only prints a warning. */
  private static final String QUIET_HARNESS = "--enable-native-access=ALL-UNNAMED";

  private JvmOptions() {}

  static List<String> of(Trial trial, Program.Script script, Built built, boolean hugePages) {
    List<String> chosen = new ArrayList<>(built.jvmOptions());
    script.withheldOptions().forEach(chosen::remove);
    for (Predicate<String> kind : List.of(COLLECTOR, HEAP)) {
      if (script.addedOptions().stream().anyMatch(kind)) {
        chosen.removeIf(kind);
      }
    }
    chosen.addAll(script.addedOptions());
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
    boolean footprint = trial.workload().family().aboutFootprint();
    List<String> heap = chosen.stream().filter(HEAP).toList();
    if (heap.isEmpty()) {
      String size = trial.demand().heapGib() + "g";
      options.addAll(List.of("-Xms" + (footprint ? "16m" : size), "-Xmx" + size));
    } else if (heap.stream().allMatch(option -> option.matches(LARGEST_HEAP + ".*"))) {
      // Only the size was chosen. A heap that grew as well would be two changes in one.
      options.add("-Xms" + (footprint ? "16m" : heap.getLast().replaceFirst(LARGEST_HEAP, "")));
    }
    if (!footprint && !trial.isCold()) {
      // Otherwise warm passes pay for page faults until the collector has been through the heap.
      options.add("-XX:+AlwaysPreTouch");
      if (hugePages) {
        options.add("-XX:+UseTransparentHugePages");
      }
    }
    options.add("-XX:ActiveProcessorCount=" + trial.threads());
    options.add("-XX:+ExitOnOutOfMemoryError");
    // The shared file of counters can stall a safepoint on disk I/O.
    options.add("-XX:+PerfDisableSharedMem");
    return options;
  }
}
