package lib.runner.host;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.results.BadInput;

/**
 * The CPUs that runs may use, in the order they are handed out: a run on T threads gets the first
 * T.
 *
 * @param known false where the system does not say, and the numbers are only a count
 */
public record Cpus(List<Cpu> inOrder, boolean known) {
  static final String FOLDER = "sys/devices/system/cpu/";

  /** A logical CPU. Siblings have the same {@code core}; a higher {@code speed} is faster. */
  public record Cpu(int id, int core, boolean efficiencyCore, long speed) {}

  /** The CPUs that are allowed and online: one of each core, fast cores first, then siblings. */
  public static Cpus read(SystemFiles files) {
    Optional<List<Integer>> allowed =
        files.field("proc/self/status", "Cpus_allowed_list").flatMap(CpuList::parse);
    if (allowed.isEmpty()) {
      IntStream count = IntStream.range(0, Runtime.getRuntime().availableProcessors());
      return new Cpus(count.mapToObj(id -> new Cpu(id, id, false, 0)).toList(), false);
    }
    List<Integer> online = list(files, FOLDER + "online").orElse(allowed.get());
    List<Cpu> usable =
        allowed.get().stream().filter(online::contains).map(id -> describe(files, id)).toList();
    Comparator<Cpu> order =
        Comparator.<Cpu>comparingLong(cpu -> earlierSiblings(cpu, usable))
            .thenComparing(Cpu::efficiencyCore)
            .thenComparing(Cpu::speed, Comparator.reverseOrder())
            .thenComparingInt(Cpu::id);
    return new Cpus(usable.stream().sorted(order).toList(), true);
  }

  /** Just these CPUs, in this order. */
  public Cpus only(List<Integer> wanted) {
    if (wanted.stream().distinct().count() < wanted.size()) {
      throw new BadInput("--cpus names a CPU twice");
    }
    return new Cpus(wanted.stream().map(this::withId).toList(), known);
  }

  public List<Integer> ids() {
    return inOrder.stream().map(Cpu::id).toList();
  }

  public int count() {
    return inOrder.size();
  }

  public int cores() {
    return (int) inOrder.stream().map(Cpu::core).distinct().count();
  }

  /** The thread counts worth measuring: 1, 2, the physical cores, and all. */
  public List<Integer> sweep() {
    return Stream.of(1, 2, cores(), count()).filter(n -> n <= count()).distinct().sorted().toList();
  }

  private Cpu withId(int id) {
    String usable = CpuList.format(ids().stream().sorted().toList());
    return inOrder.stream()
        .filter(cpu -> cpu.id() == id)
        .findFirst()
        .orElseThrow(
            () -> new BadInput("CPU " + id + " is not allowed or not online; use " + usable));
  }

  private static Cpu describe(SystemFiles files, int id) {
    String folder = FOLDER + "cpu" + id + "/";
    int core = list(files, folder + "topology/thread_siblings_list").map(List::getFirst).orElse(id);
    // Intel's hybrid chips list their small cores; Arm gives each core a capacity.
    boolean small = list(files, "sys/devices/cpu_atom/cpus").orElse(List.of()).contains(id);
    long speed =
        files
            .number(folder + "cpu_capacity")
            .or(() -> files.number(folder + "cpufreq/cpuinfo_max_freq"))
            .orElse(0L);
    return new Cpu(id, core, small, speed);
  }

  private static long earlierSiblings(Cpu cpu, List<Cpu> all) {
    return all.stream()
        .filter(other -> other.core() == cpu.core() && other.id() < cpu.id())
        .count();
  }

  private static Optional<List<Integer>> list(SystemFiles files, String file) {
    return files.text(file).flatMap(CpuList::parse);
  }
}
