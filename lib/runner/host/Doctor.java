package lib.runner.host;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import lib.results.Conditions;
import lib.runner.host.Finding.Level;
import org.jspecify.annotations.Nullable;

/** Checks whether the machine is fit to measure on. */
public final class Doctor {
  /** How long load is watched. It delays every run's start; shorter, and ticks are too coarse. */
  private static final Duration WATCH = Duration.ofMillis(400);

  /** A clock read in user space costs tens of ns, one through the kernel several hundred. */
  private static final double SLOW_CLOCK_NANOS = 200;

  private static final double HIGH_STEAL_PCT = 5;

  private final Host host;
  private final SystemFiles files;

  public Doctor(Host host) {
    this.host = host;
    this.files = host.files();
  }

  /** Watches the machine for a moment, then makes every check. */
  public List<Finding> examine() throws InterruptedException {
    LoadMeter meter = new LoadMeter(files, host.cpus().ids());
    Thread.sleep(WATCH);
    return examine(meter.read(), Host.clockNanos());
  }

  public List<Finding> examine(Conditions load, double clockNanos) {
    return List.of(
        warning(
            "pinning",
            host.pins(),
            host.pins() ? "runs are bound to their CPUs" : "runs are unpinned",
            "only their worker count is set; measure on Linux, with taskset from util-linux"),
        governor(),
        turbo(),
        battery(),
        share(
            "load",
            load.backgroundPct(),
            LoadMeter.DISTURBING_PCT,
            "other processes",
            "stop them, or choose idle CPUs with --cpus"),
        share(
            "steal",
            load.stealPct(),
            HIGH_STEAL_PCT,
            "the hypervisor",
            "use a dedicated machine, or more --reps"),
        quota(),
        warning(
            "clock",
            clockNanos <= SLOW_CLOCK_NANOS,
            "reading the clock costs %.0f ns".formatted(clockNanos),
            "latencies include that" + betterClock()),
        profiler());
  }

  private String betterClock() {
    String folder = "sys/devices/system/clocksource/clocksource0/";
    boolean offered =
        List.of(files.text(folder + "available_clocksource").orElse("").split(" ")).contains("tsc");
    return offered && !files.text(folder + "current_clocksource").orElse("").equals("tsc")
        ? "; switch the kernel's clocksource to tsc"
        : "";
  }

  private Finding governor() {
    List<String> governors =
        host.cpus().ids().stream()
            .map(cpu -> Cpus.FOLDER + "cpu" + cpu + "/cpufreq/scaling_governor")
            .flatMap(file -> files.text(file).stream())
            .distinct()
            .toList();
    if (governors.isEmpty()) {
      return Finding.unknown("governor");
    }
    return warning(
        "governor",
        governors.equals(List.of("performance")),
        "the frequency governor is " + String.join(" and ", governors),
        "run: sudo cpupower frequency-set --governor performance");
  }

  private Finding turbo() {
    return turboSwitch("intel_pstate/no_turbo", 1)
        .or(() -> turboSwitch("cpufreq/boost", 0))
        .orElse(Finding.unknown("turbo"));
  }

  private Optional<Finding> turboSwitch(String file, long off) {
    // The remedy goes into shared files, which name no absolute path.
    String remedy =
        "speed then follows heat; write " + off + " to " + file + " in sysfs's cpu folder";
    return files
        .number(Cpus.FOLDER + file)
        .map(
            now ->
                warning("turbo", now == off, now == off ? "turbo is off" : "turbo is on", remedy));
  }

  private Finding battery() {
    if (!host.cpus().known()) {
      return Finding.unknown("battery");
    }
    boolean draining =
        files.children("sys/class/power_supply").stream()
            // The scope "Device" is the battery of a mouse or the like.
            .filter(supply -> !files.text(supply + "/scope").orElse("").equals("Device"))
            .anyMatch(supply -> files.text(supply + "/status").orElse("").equals("Discharging"));
    return warning(
        "battery",
        !draining,
        draining ? "the machine runs on its battery" : "no battery is draining",
        "plug it in");
  }

  private Finding quota() {
    if (!host.cpus().known()) {
      return Finding.unknown("quota");
    }
    Optional<Double> quota = host.limits().cpuQuota();
    int cpus = host.cpus().count();
    return warning(
        "quota",
        quota.orElse(Double.POSITIVE_INFINITY) >= cpus,
        quota
            .map(share -> "a cgroup quota allows %.2f of %d CPUs".formatted(share, cpus))
            .orElse("no cgroup limits CPU time"),
        "runs on more are throttled; lift the quota, or use a cpuset in its place");
  }

  private Finding profiler() {
    Optional<Long> paranoia = files.number("proc/sys/kernel/perf_event_paranoid");
    if (paranoia.isEmpty()) {
      return Finding.unknown("profiler");
    }
    boolean root = files.field("proc/self/status", "Uid").orElse("").startsWith("0\t");
    if (paranoia.get() > 1 && !root) {
      String detail = "perf_event_paranoid is " + paranoia.get() + ", which hides kernel stacks";
      return new Finding(
          "profiler", Level.NOTE, detail, "run: sudo sysctl kernel.perf_event_paranoid=1");
    }
    boolean perf = Tool.find("perf", Path.of("")).isPresent();
    return Finding.of(
        "profiler",
        perf,
        perf ? "perf events are allowed" : "perf is missing",
        Level.NOTE,
        "install it (Debian: linux-perf) to profile the native peers");
  }

  private static Finding share(
      String check, @Nullable Double percent, double most, String taker, String remedy) {
    if (percent == null) {
      return Finding.unknown(check);
    }
    String detail = "%s took %.0f%% of the CPUs".formatted(taker, percent);
    return warning(check, percent <= most, detail, remedy);
  }

  private static Finding warning(String check, boolean fine, String detail, String remedy) {
    return Finding.of(check, fine, detail, Level.WARNING, remedy);
  }
}
