package lib.runner.host;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lib.results.Meta;

/**
 * The machine that measures.
 *
 * @param pins whether runs can be bound to their CPUs
 */
public record Host(SystemFiles files, Cpus cpus, Limits limits, boolean pins) {
  private static final int CLOCK_READINGS = 20_000;
  private static final int CLOCK_TRIES = 10;

  public static Host read(SystemFiles files) {
    Cpus cpus = Cpus.read(files);
    boolean pins = cpus.known() && Tool.find("taskset", Path.of("")).isPresent();
    return new Host(files, cpus, Limits.read(files), pins);
  }

  public Host on(List<Integer> wanted) {
    return new Host(files, cpus.only(wanted), limits, pins);
  }

  public boolean hasHugePages() {
    return files
        .text("sys/kernel/mm/transparent_hugepage/enabled")
        .filter(modes -> !modes.contains("[never]"))
        .isPresent();
  }

  /** For telling machines apart in private files. Shared files never name it. */
  public String name() {
    return files.text("proc/sys/kernel/hostname").orElse("");
  }

  public Meta.Machine describe() {
    return new Meta.Machine(
        cpuModel().orElse(null),
        cpus.count(),
        cpus.cores(),
        Limits.totalMemoryBytes() / 1024,
        System.getProperty("os.name") + " " + System.getProperty("os.version"),
        System.getProperty("os.arch"),
        pins,
        clockNanos());
  }

  /** For Arm, the kernel gives only numbers, whose names lscpu knows. */
  private Optional<String> cpuModel() {
    String info = "proc/cpuinfo";
    return files
        .field(info, "model name")
        .or(() -> files.macSetting("machdep.cpu.brand_string"))
        .or(
            () ->
                files
                    .printedBy("env", "LC_ALL=C", "lscpu", "--sysroot", files.root().toString())
                    .flatMap(text -> SystemFiles.fieldIn(text.lines(), "Model name"))
                    .filter(name -> !name.equals("-")))
        .or(
            () ->
                files
                    .field(info, "CPU implementer")
                    .flatMap(
                        maker ->
                            files
                                .field(info, "CPU part")
                                .map(part -> "Arm part " + part + " by " + maker)));
  }

  /** The cost of one nanoTime call. Takes the fastest try, since noise only adds time. */
  static double clockNanos() {
    long least = Long.MAX_VALUE;
    for (int attempt = 0; attempt < CLOCK_TRIES; attempt++) {
      long start = System.nanoTime();
      long end = start;
      for (int reading = 0; reading < CLOCK_READINGS; reading++) {
        end = System.nanoTime();
      }
      least = Math.min(least, end - start);
    }
    return Math.round(10.0 * least / CLOCK_READINGS) / 10.0;
  }
}
