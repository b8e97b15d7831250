package lib.runner.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lib.runner.build.Built;
import lib.runner.catalog.Program;
import lib.runner.host.CpuList;
import lib.runner.plan.Trial;

/** The command line of a run: the pinning, the JVM and its settings, then the protocol. */
public final class Commands {
  private Commands() {}

  public static List<String> of(
      Trial trial, Built built, boolean hugePages, Path result, Extras extras) {
    List<String> command = new ArrayList<>(extras.wrapper());
    if (!trial.cpus().isEmpty()) {
      command.addAll(List.of("taskset", "-c", CpuList.format(trial.cpus())));
    }
    if (trial.implementation().program() instanceof Program.Script script) {
      List<String> own = new ArrayList<>(built.jvmOptions());
      script.withheldOptions().forEach(own::remove);
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.add("-XX:ErrorFile=" + result.resolveSibling("crash.log"));
      command.addAll(jvmDefaults(trial, own, hugePages));
      command.addAll(own);
      command.addAll(extras.jvmOptions());
    }
    command.addAll(built.command());
    command.addAll(protocol(trial, result));
    command.addAll(extras.arguments());
    return command;
  }

  /** Left alone, a JVM picks its collector by the CPU count and its heap by the machine. */
  private static List<String> jvmDefaults(Trial trial, List<String> own, boolean hugePages) {
    List<String> options = new ArrayList<>();
    if (own.stream().noneMatch(Commands::choosesCollector)) {
      options.add("-XX:+UseG1GC");
    }
    boolean footprint = trial.workload().family().aboutFootprint();
    if (own.stream()
        .noneMatch(option -> option.matches("-Xm[sx].*|-XX:(Max|Initial)HeapSize=.*"))) {
      String heap = trial.demand().heapGib() + "g";
      options.addAll(List.of("-Xms" + (footprint ? "16m" : heap), "-Xmx" + heap));
    }
    if (!footprint) {
      // Otherwise passes pay for page faults until the collector has been through the whole heap.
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

  private static boolean choosesCollector(String option) {
    return option.matches("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");
  }

  private static List<String> protocol(Trial trial, Path result) {
    List<String> words = new ArrayList<>();
    add(words, "--family", trial.workload().familyName());
    add(words, "--size", trial.work().size());
    add(words, "--threads", trial.threads());
    trial.cell().params().forEach((name, value) -> add(words, "--param", name + "=" + value));
    trial.implementation().tweaks().forEach(tweak -> add(words, "--tweak", tweak));
    add(words, "--warmup", trial.warmupPasses());
    add(words, "--warmup-ms", trial.pace().warmupMs());
    add(words, "--warmup-max-ms", trial.pace().warmupMaxMs());
    add(words, "--measure-ms", trial.pace().measureMs());
    add(words, "--result", result);
    return words;
  }

  private static void add(List<String> words, String flag, Object value) {
    words.addAll(List.of(flag, value.toString()));
  }
}
