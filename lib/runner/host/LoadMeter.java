package lib.runner.host;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lib.results.Conditions;

/** Finds how much of some CPUs went to anything but the runner and its children. */
public final class LoadMeter {
  /** Load and steal beyond this share, in percent, disturb a run. Lower flags an idle desktop. */
  static final double DISTURBING_PCT = 10;

  /** The kernel counts in ticks of 10 ms, so on a short run a few are only rounding. */
  private static final int ROUNDING_TICKS = 5;

  private final SystemFiles files;
  private final Set<String> rows;
  private final Optional<Ticks> before;

  /** Starts watching. */
  public LoadMeter(SystemFiles files, List<Integer> cpus) {
    this.files = files;
    this.rows = cpus.stream().map(cpu -> "cpu" + cpu).collect(Collectors.toSet());
    this.before = ticks();
  }

  private record Ticks(long all, long busy, long stolen, long ours) {}

  /** Since the start. A child's time counts as ours once it has ended. */
  public Conditions read() {
    Double temperature = temperature().orElse(null);
    Optional<Ticks> after = ticks();
    if (before.isEmpty() || after.isEmpty() || after.get().all() == before.get().all()) {
      return new Conditions(null, null, temperature, null);
    }
    Ticks from = before.get();
    Ticks to = after.get();
    long all = to.all() - from.all();
    long others = Math.max(0, (to.busy() - from.busy()) - (to.ours() - from.ours()));
    long stolen = to.stolen() - from.stolen();
    boolean disturbed =
        others + stolen > ROUNDING_TICKS && percent(others + stolen, all) > DISTURBING_PCT;
    return new Conditions(percent(others, all), percent(stolen, all), temperature, disturbed);
  }

  /** The columns are those of proc_stat(5) and proc_pid_stat(5). */
  private Optional<Ticks> ticks() {
    long all = 0;
    long busy = 0;
    long stolen = 0;
    for (String line : files.lines("proc/stat").toList()) {
      String[] words = line.split(" +", -1);
      if (rows.contains(words[0]) && words.length > 8) {
        all += sum(words, 1, 9);
        // User, nice and system. Interrupts are left out: most are the run's own wake-ups.
        busy += sum(words, 1, 4);
        stolen += sum(words, 8, 9);
      }
    }
    Optional<String> self = files.text("proc/self/stat");
    if (all == 0 || self.isEmpty()) {
      return Optional.empty();
    }
    // Counted from the state, after a name that may hold spaces: utime, stime, cutime, cstime.
    String[] afterName = self.get().substring(self.get().lastIndexOf(')') + 2).split(" ", -1);
    return Optional.of(new Ticks(all, busy, stolen, sum(afterName, 11, 15)));
  }

  /** The hottest of the CPU's own sensors. */
  private Optional<Double> temperature() {
    Set<String> drivers = Set.of("coretemp", "k10temp", "zenpower", "cpu_thermal");
    return files.children("sys/class/hwmon").stream()
        .filter(sensor -> drivers.contains(files.text(sensor + "/name").orElse("")))
        .flatMap(sensor -> files.number(sensor + "/temp1_input").stream())
        .max(Comparator.naturalOrder())
        .map(millidegrees -> millidegrees / 1000.0);
  }

  private static long sum(String[] numbers, int from, int to) {
    return Arrays.stream(numbers, from, to).mapToLong(Long::parseLong).sum();
  }

  private static double percent(long part, long whole) {
    return Math.round(1000.0 * part / whole) / 10.0;
  }
}
