package lib.results;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A JMH benchmark in one mode, as one build or file has it. Results of release 0.1.0 know only its
 * short name, and at times its mode.
 *
 * @param name the method's or the group's, with its class and package
 * @param mode such as {@code avgt}, or empty if it is unknown
 * @param threads 0 if unknown, or {@link #ALL_CPUS}
 * @param split how many threads each member has in one group, if it is a group and that is known
 * @param unit that of its score
 * @param batch how many calls JMH counts as one operation
 * @param flags those of its JVM, in JMH's JSON. They are never written.
 */
public record Benchmark(
    String name,
    String mode,
    int threads,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Integer> split,
    String unit,
    int batch,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> flags) {
  /** The name of the implementation, and of the family, of any JMH benchmark. */
  public static final String JMH = "jmh";

  public static final int ALL_CPUS = -1;

  public Benchmark {
    JsonFile.require("name", name);
    JsonFile.require("mode", mode);
    JsonFile.require("unit", unit);
    split = split == null ? List.of() : split;
    flags = flags == null ? List.of() : flags;
  }

  /** What a case's name alone tells. */
  public static Benchmark named(String caseName) {
    String[] parts = caseName.split(":", 2);
    return new Benchmark(
        parts[0], parts.length == 2 ? parts[1] : "", 0, List.of(), "ops/s", 1, List.of());
  }

  public static boolean isImplementation(String impl) {
    return impl.split("\\+", 2)[0].equals(JMH);
  }

  /** JMH rounds the threads up to whole groups. */
  public int threadsOn(int cpus) {
    int inGroup = Math.max(1, split.stream().mapToInt(Integer::intValue).sum());
    return Math.ceilDiv(threads == ALL_CPUS ? cpus : threads, inGroup) * inGroup;
  }

  /** Without what may differ between two builds that have the same benchmark. */
  public Benchmark bare() {
    return new Benchmark(name, mode, threads, split, "", 1, flags);
  }

  /** Such as {@code 4} or {@code 3+1}. */
  String threadsText() {
    String all = threads == ALL_CPUS ? "max" : Integer.toString(threadsOn(0));
    String parts = split.stream().map(String::valueOf).collect(joining("+"));
    return split.size() < 2 ? all : all + "(" + parts + ")";
  }

  /**
   * The name of each one's case, by its {@link #bare} form. It is {@code Class.method}, with only
   * as much more as it takes to tell two apart. Nothing is paired by it.
   */
  public static Map<Benchmark, String> namesOf(Collection<Benchmark> benchmarks) {
    Map<Benchmark, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (List<Benchmark> namesakes :
        benchmarks.stream()
            .map(Benchmark::bare)
            .distinct()
            .collect(groupingBy(Benchmark::shortName))
            .values()) {
      for (Benchmark one : namesakes) {
        String name = one.nameAmong(namesakes);
        // Flags whose values are withheld can look alike.
        String free = name;
        for (int number = 2; !taken.add(free); number++) {
          free = name + " #" + number;
        }
        names.put(one, free);
      }
    }
    return names;
  }

  public String shortName() {
    return name.replaceFirst("^.*\\.(?=[^.]*\\.[^.]*$)", "");
  }

  private String nameAmong(List<Benchmark> namesakes) {
    List<Benchmark> ofMethod = namesakes.stream().filter(one -> one.name.equals(name)).toList();
    List<Benchmark> inMode = ofMethod.stream().filter(one -> one.mode.equals(mode)).toList();
    List<Benchmark> repeats =
        inMode.stream().filter(one -> one.threadsText().equals(threadsText())).toList();
    String own =
        flags.stream()
            .filter(flag -> !repeats.stream().allMatch(one -> one.flags.contains(flag)))
            .map(flag -> flag.startsWith("-") ? JvmFlag.shared(flag) : flag)
            .collect(joining(" "));
    return (ofMethod.size() < namesakes.size() ? name : shortName())
        + (inMode.size() < ofMethod.size() ? ":" + mode : "")
        + (repeats.size() < inMode.size() ? ":threads=" + threadsText() : "")
        + (own.isEmpty() ? "" : " (" + own + ")");
  }
}
