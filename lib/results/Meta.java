package lib.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code meta.json}: the machine, the versions and the plan of a result set.
 *
 * @param started an ISO 8601 instant
 * @param complete false until every planned run has been made
 * @param runs how many lines {@code raw.jsonl} had once it was complete
 * @param versions of the JDK, compilers and libraries, by name
 * @param warnings what undermines the run, each with its remedy
 * @param notes what a reader should know, such as an implementation that was left out
 * @param waits of the cells that had something to explain
 */
public record Meta(
    int format,
    String setId,
    String started,
    boolean complete,
    @Nullable Integer runs,
    Plan plan,
    Machine machine,
    Map<String, String> versions,
    List<String> warnings,
    List<String> notes,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Wait> waits) {
  public Meta {
    waits = waits == null ? List.of() : waits;
  }

  public Meta noting(List<String> more) {
    List<String> all = Stream.concat(notes.stream(), more.stream()).distinct().toList();
    return new Meta(
        format, setId, started, complete, runs, plan, machine, versions, warnings, all, waits);
  }

  public Meta completed(int made, List<String> lastNotes, List<Wait> recorded) {
    List<String> all = noting(lastNotes).notes();
    return new Meta(
        format, setId, started, true, made, plan, machine, versions, warnings, all, recorded);
  }

  /** What tells one kind of host from another. The files never hold a host's name. */
  public String hostDescription() {
    return String.join(
        ", ",
        Objects.requireNonNullElse(machine.cpuModel(), "unknown CPU"),
        "CPUs: " + machine.cpus() + (machine.pinned() ? "" : " unpinned"),
        "cores: " + machine.cores(),
        machine.roundedMemory(),
        (machine.os() + " " + machine.arch()).strip());
  }

  /**
   * What was to be measured.
   *
   * @param reps the runs that every cell gets, unless its runs name a lower least_runs
   * @param warmup the least number of warm-up passes
   * @param cpus the CPUs that runs were taken from, in order
   * @param thresholdPct the least change that counts, if it is not the default
   * @param stepNs what a step of splitmix64 took, where CPU work was given as a time
   * @param mostReps the most runs of any cell, if cells were measured until their places were known
   * @param sliceUs the length of a turn, if it was given
   * @param grown the sizes that grew with the threads
   * @param failOnUnclear whether the gate also fails on a pair with no verdict
   * @param offered the implementations that each family had, chosen or not
   * @param shard present if the cells are a share of a larger plan
   * @param suite present if the cases are JMH benchmarks
   */
  public record Plan(
      String profile,
      long seed,
      int reps,
      int warmup,
      List<Integer> cpus,
      List<CaseInfo> cases,
      List<ImplInfo> impls,
      List<Cell> cells,
      @Nullable Double thresholdPct,
      @Nullable Double stepNs,
      @Nullable Integer mostReps,
      @Nullable Long sliceUs,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Grown> grown,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean failOnUnclear,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<String>> offered,
      @Nullable Shard shard,
      @Nullable Suite suite,
      Code code) {
    public Plan {
      grown = grown == null ? List.of() : grown;
      offered = offered == null ? Map.of() : offered;
      code = code == null ? Code.UNKNOWN : code;
    }

    public List<Suite.Reached> reached() {
      return suite == null ? List.of() : suite.reached();
    }

    public List<Suite.Unmatched> unmatched() {
      return suite == null ? List.of() : suite.unmatched();
    }
  }

  /**
   * Which share of a plan was measured.
   *
   * @param index counted from 1
   * @param whole what all shards of one plan have in common, by the words for it
   * @param sources a hash of the whole plan's scripts, peers and {@code lib/}
   * @param variantsElsewhere how many cells of variants the other shards have
   */
  public record Shard(
      int index, int count, Map<String, String> whole, String sources, int variantsElsewhere) {
    /** Slurm's default limit for an array. */
    public static final int MOST = 1000;

    /** Such as {@code shard 2 of 4}. */
    public String label() {
      return "shard " + index + " of " + count;
    }
  }

  /** A case's size on so many threads, which stands for the profile's size {@code from}. */
  public record Grown(String workload, int threads, long size, long from) {
    /** The profile's size that a cell's stands for. */
    public static long sizeBefore(Cell cell, List<Grown> all) {
      return all.stream()
          .filter(grown -> grown.size == cell.size() && grown.threads == cell.threads())
          .filter(grown -> cell.workload().equals(grown.workload))
          .map(Grown::from)
          .findFirst()
          .orElse(cell.size());
    }
  }

  /**
   * A case, with the parameters it has unless {@code --param} changes them.
   *
   * @param handoffsPerOp only in older results, whose {@code ns_per_handoff} follows from it
   * @param metrics those that its family declares
   * @param unlikeWork values of parameters, any of which keeps it from being ranked
   * @param hazard whether it is reported by its outcome. Older results do not say
   * @param defaults the values of the parameters that a cell leaves out
   */
  public record CaseInfo(
      String name,
      String family,
      String description,
      Group group,
      Figure figure,
      Map<String, String> params,
      @Nullable Integer handoffsPerOp,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Metric> metrics,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> unlikeWork,
      @Nullable Boolean hazard,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> defaults,
      Wording wording) {
    /** Of a case that no {@code meta.json} describes. */
    public static final CaseInfo UNKNOWN =
        new CaseInfo(
            "",
            "",
            "",
            Group.OTHER,
            Figure.RATE,
            Map.of(),
            null,
            List.of(),
            Map.of(),
            null,
            Map.of(),
            Wording.NONE);

    public CaseInfo {
      metrics = metrics == null ? List.of() : List.copyOf(metrics);
      defaults = defaults == null ? Map.of() : defaults;
      wording = wording == null ? Wording.NONE : wording;
      unlikeWork = unlikeWork == null ? OldFields.unlikeWorkOf(family) : unlikeWork;
    }
  }

  /**
   * An implementation.
   *
   * @param language java, go, rust and so on, or external
   * @param osThreads whether each of its tasks is an OS thread
   * @param jvmDefaults whether it is a JVM without the runner's flags
   */
  public record ImplInfo(
      String name,
      Tier tier,
      String language,
      @Nullable Variant variant,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean osThreads,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean jvmDefaults) {
    public ImplInfo(String name, Tier tier, String language, @Nullable Variant variant) {
      this(name, tier, language, variant, false, false);
    }
  }

  /**
   * How an implementation differs from its base.
   *
   * @param flag the flag of run.java that made it: variant, jdk, dep, git-ref or classpath-variant
   * @param change the JVM's flags, the JDK's version, the library's coordinate or the commit
   * @param older whether it is a commit that the working tree comes from. Its base is then judged
   */
  public record Variant(
      String base,
      String flag,
      String change,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean older) {}

  /**
   * The hardware and system.
   *
   * @param cpus how many the runner was allowed
   * @param cores how many physical cores those are on
   * @param pinned whether runs were bound to their CPUs
   * @param clockNs what one reading of the clock costs
   */
  public record Machine(
      @Nullable String cpuModel,
      int cpus,
      int cores,
      long memoryKb,
      String os,
      String arch,
      boolean pinned,
      @Nullable Double clockNs) {

    /** For telling machines apart. The kernel's own share varies a little from boot to boot. */
    public String roundedMemory() {
      return Math.round(memoryKb / (double) (1 << 20)) + " GiB";
    }
  }
}
