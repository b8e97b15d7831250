package lib.runner.host;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
  private static final String NODES = "sys/devices/system/node/";

  /** A chip's favoured cores are a few percent faster than the rest, and of the same kind. */
  private static final double SLOWEST_OF_THE_FAST = 0.8;

  /** A logical CPU. Siblings have the same {@code core}; a higher {@code speed} is faster. */
  public record Cpu(int id, int core, int socket, int node, boolean efficiencyCore, long speed) {}

  /**
   * The CPUs that are allowed and online: one of each core, and then their siblings. Fast cores
   * come first, and one socket and NUMA node is used up before the next.
   */
  public static Cpus read(SystemFiles files) {
    Optional<List<Integer>> allowed =
        files.field("proc/self/status", "Cpus_allowed_list").flatMap(CpuList::parse);
    if (allowed.isEmpty()) {
      IntStream count = IntStream.range(0, Runtime.getRuntime().availableProcessors());
      return new Cpus(count.mapToObj(id -> new Cpu(id, id, 0, 0, false, 0)).toList(), false);
    }
    List<Integer> online = list(files, FOLDER + "online").orElse(allowed.get());
    Map<Integer, Integer> nodes = nodesOfCpus(files);
    List<Integer> ids = allowed.get().stream().filter(online::contains).toList();
    String speedFile = speedFileFor(files, ids);
    List<Cpu> usable =
        ids.stream().map(id -> describe(files, id, nodes.getOrDefault(id, 0), speedFile)).toList();
    List<Cpu> fast = fastAmong(usable);
    Map<Integer, Long> siblingRanks = new HashMap<>();
    usable.forEach(cpu -> siblingRanks.put(cpu.id(), earlierSiblings(cpu, usable)));
    Comparator<Cpu> order =
        Comparator.<Cpu>comparingLong(cpu -> siblingRanks.getOrDefault(cpu.id(), 0L))
            .thenComparing(cpu -> !fast.contains(cpu))
            .thenComparing(largestFirst(fast, Cpu::socket))
            .thenComparing(largestFirst(fast, Cpu::node))
            .thenComparing(Cpu::efficiencyCore)
            .thenComparing(Cpu::speed, Comparator.reverseOrder())
            .thenComparingInt(Cpu::id);
    return new Cpus(usable.stream().sorted(order).toList(), true);
  }

  private static Comparator<Cpu> largestFirst(List<Cpu> cpus, Function<Cpu, Integer> place) {
    Map<Integer, Integer> cores = new HashMap<>();
    cpus.stream().collect(groupingBy(place)).forEach((at, there) -> cores.put(at, coresOf(there)));
    return Comparator.<Cpu>comparingInt(cpu -> -cores.getOrDefault(place.apply(cpu), 0))
        .thenComparing(place);
  }

  private static List<Cpu> fastAmong(List<Cpu> cpus) {
    long top = cpus.stream().mapToLong(Cpu::speed).max().orElse(0);
    return cpus.stream()
        .filter(cpu -> !cpu.efficiencyCore() && cpu.speed() >= SLOWEST_OF_THE_FAST * top)
        .toList();
  }

  private static int coresOf(List<Cpu> cpus) {
    return (int) cpus.stream().map(Cpu::core).distinct().count();
  }

  private static Map<Integer, Integer> nodesOfCpus(SystemFiles files) {
    Map<Integer, Integer> nodes = new HashMap<>();
    for (int node : list(files, NODES + "online").orElse(List.of())) {
      list(files, NODES + "node" + node + "/cpulist")
          .ifPresent(cpus -> cpus.forEach(cpu -> nodes.put(cpu, node)));
    }
    return nodes;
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
    return coresOf(inOrder);
  }

  /**
   * The thread counts to sweep: powers of two, and the numbers of fast cores, of cores in one NUMA
   * node, of all cores and of all CPUs.
   */
  public List<Integer> sweep() {
    Cpu first = inOrder.getFirst();
    List<Cpu> near =
        inOrder.stream()
            .filter(cpu -> cpu.node() == first.node() && cpu.socket() == first.socket())
            .toList();
    return Stream.concat(
            Stream.iterate(1, threads -> threads < count(), threads -> 2 * threads),
            Stream.of(coresOf(fastAmong(inOrder)), coresOf(near), cores(), count()))
        .filter(threads -> threads > 0)
        .distinct()
        .sorted()
        .toList();
  }

  private Cpu withId(int id) {
    String usable = CpuList.format(ids().stream().sorted().toList());
    return inOrder.stream()
        .filter(cpu -> cpu.id() == id)
        .findFirst()
        .orElseThrow(
            () -> new BadInput("CPU " + id + " is not allowed or not online; use " + usable));
  }

  /** Arm gives each core a capacity. On x86 they can all be equal, however the cores differ. */
  private static String speedFileFor(SystemFiles files, List<Integer> ids) {
    Stream<Long> capacities =
        ids.stream().flatMap(id -> files.number(FOLDER + "cpu" + id + "/cpu_capacity").stream());
    return capacities.distinct().count() > 1 ? "cpu_capacity" : "cpufreq/cpuinfo_max_freq";
  }

  private static Cpu describe(SystemFiles files, int id, int node, String speedFile) {
    String folder = FOLDER + "cpu" + id + "/";
    int core = list(files, folder + "topology/thread_siblings_list").map(List::getFirst).orElse(id);
    // Intel's hybrid chips list their small cores.
    boolean small = list(files, "sys/devices/cpu_atom/cpus").orElse(List.of()).contains(id);
    long speed = files.number(folder + speedFile).orElse(0L);
    int socket = files.number(folder + "topology/physical_package_id").orElse(0L).intValue();
    return new Cpu(id, core, socket, node, small, speed);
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
