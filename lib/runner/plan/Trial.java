package lib.runner.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lib.family.BenchmarkFamily;
import lib.family.Family;
import lib.family.Work;
import lib.results.Cell;
import lib.runner.catalog.Change;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Home;
import lib.stats.Lead;
import lib.stats.Load;
import lib.stats.Looks;

/**
 * A cell, with all that it takes to run it.
 *
 * @param told the parameters as the program gets them
 * @param cpus those it is pinned to: none if it runs unpinned
 * @param mostThreads the limit that a script's harness enforces, if OS threads could exceed it
 * @param looks after how many runs it can stop, unless their number is fixed
 * @param ifTimeAllows whether it is measured only in the time that the other cells leave
 * @param skipReason why it will not be tried
 */
public record Trial(
    FamilyCase ofCase,
    Implementation implementation,
    Work work,
    PassSize passSize,
    Map<String, String> told,
    int threads,
    List<Integer> cpus,
    int warmupPasses,
    Profile.Pace pace,
    Demand demand,
    Optional<Long> mostThreads,
    Optional<Looks> looks,
    boolean ifTimeAllows,
    Optional<String> skipReason) {

  static final Looks ONCE = new Looks(1, 1);

  /** A JVM's start, and the last pass running over the measuring time. */
  private static final Duration JVM_EXTRA = Duration.ofMillis(600);

  private static final Duration NATIVE_EXTRA = Duration.ofMillis(100);

  /** The time that each live task adds to a run, by making its passes long. */
  private static final Duration FOR_A_TASK = Duration.ofNanos(2000);

  private static final Duration FOR_AN_OS_THREAD = Duration.of(200, ChronoUnit.MICROS);

  /**
   * The profiles' largest sizes. A family's count of tasks is an upper bound, and can be far more.
   */
  private static final long MOST_TASKS = 1_000_000;

  private static final long MOST_OS_THREADS = 10_000;

  /** The programs of the trials that are not skipped. */
  public static List<Program> programsOf(List<Trial> trials) {
    return trials.stream()
        .filter(trial -> trial.skipReason.isEmpty())
        .map(trial -> trial.implementation.program())
        .toList();
  }

  public Cell cell() {
    return new Cell(
        ofCase.name(), implementation.name(), work.size(), threads, ofCase.sent(work.params()));
  }

  /** Present if it is a JMH benchmark's. */
  public Optional<BenchmarkFamily.Fork> fork() {
    return ofCase.forkIn(implementation.name(), threads);
  }

  /** The JDK that runs a script. {@code --jdk} outranks a benchmark's own, as JMH's flag does. */
  public Path javaHome(Program.Script script) {
    return fork()
        .flatMap(BenchmarkFamily.Fork::javaHome)
        .filter(_ -> !(script.change().orElse(null) instanceof Change.Jdk))
        .orElse(script.javaHome());
  }

  /** Whether it has no counterpart, and runs only to show that it works. */
  public boolean runsOnce() {
    return looks.filter(ONCE::equals).isPresent();
  }

  /** The work of one pass. */
  public Work pass() {
    Map<String, String> params = new TreeMap<>(work.params());
    // The answer follows from the steps, and not from the time that they stand for.
    params.computeIfPresent(Lead.WORK, told::getOrDefault);
    return new Work(passSize.size(), params);
  }

  /** Whether a parameter is at {@code auto}. Only its probes are then run. */
  public boolean isSearch() {
    return Rates.isSearch(this) || Works.isSearch(ofCase.family(), work);
  }

  /** The cell that it is a variant of, or else its own. */
  public Cell baseCell() {
    return implementation.base().map(cell()::on).orElseGet(this::cell);
  }

  /** How many verdicts it gets against its base: one, or one for each member of a group. */
  public int verdicts() {
    boolean judged = implementation.change().isPresent() && !runsOnce();
    return judged ? fork().map(fork -> Math.max(1, fork.benchmark().split().size())).orElse(1) : 0;
  }

  public boolean isSafeInTurns(Home home) {
    return implementation.isVouchedForBy(ofCase.family(), home);
  }

  /** Whether its first pass is already timed. */
  public boolean isCold() {
    return warmupPasses == 0 && pace.warmupMs() == 0;
  }

  /** A guess at how long one run takes. */
  public Duration expectedDuration() {
    return skipReason.isPresent() ? Duration.ZERO : durationAt(work.size());
  }

  /** The same at any size, whether or not this machine has the memory for it. */
  Duration durationAt(long size) {
    Family family = ofCase.family();
    Work sized = new Work(size, work.params());
    long scheduled =
        fork().map(BenchmarkFamily.Fork::ownMillis).orElse(family.scheduledMillis(sized));
    Duration passes = Duration.ofMillis(Math.max(pace.measureMs(), scheduled));
    Duration extra = implementation.program().needsLongWarmup() ? JVM_EXTRA : NATIVE_EXTRA;
    return extra.plusMillis(pace.warmupMs() * 3L / 2).plus(passes).plus(forTasks(sized));
  }

  private Duration forTasks(Work sized) {
    if (Rates.isSearch(this)) {
      return Duration.ZERO;
    } else if (implementation.task().osThread()) {
      return FOR_AN_OS_THREAD.multipliedBy(
          Math.min(ofCase.family().liveThreads(sized), MOST_OS_THREADS));
    }
    return FOR_A_TASK.multipliedBy(Math.min(ofCase.family().liveTasks(sized), MOST_TASKS));
  }

  /** The cell in a few words, with the parameters that differ from its case's. */
  public String label() {
    return labelOn(implementation.name());
  }

  /** The label of its match. */
  public String labelAmong(int rivals) {
    return fork().isPresent() ? cell().benchmarkLabel() : labelOn(rivals + " rivals");
  }

  public String labelOn(String who) {
    if (fork().isPresent()) {
      return cell().benchmarkLabel()
          + (who.contains("+")
              ? " (" + who.replaceAll("\\bjmh\\+", "").replace("jmh and ", "") + ")"
              : "");
    }
    StringBuilder label = new StringBuilder(ofCase.name() + " " + who);
    var usual = ofCase.valuesWith(ofCase.declared().params()).entrySet();
    work.params().entrySet().stream()
        .filter(param -> !usual.contains(param))
        .forEach(param -> label.append(' ').append(param));
    return label + " n=" + work.size() + " threads=" + threads;
  }

  /** The same work, in a single pass. */
  public Trial cold() {
    Work first = Rates.isSearch(this) ? Rates.at(work, Rates.first(this)) : work;
    Map<String, String> toldFirst = new TreeMap<>(told);
    toldFirst.computeIfPresent(Load.RATE, (name, _) -> first.params().get(name));
    return new Trial(
        ofCase,
        implementation,
        first,
        passSize,
        toldFirst,
        threads,
        cpus,
        0,
        Profile.Pace.COLD,
        demand,
        mostThreads,
        looks,
        ifTimeAllows,
        skipReason);
  }

  Trial doing(Work other, PassSize size, Map<String, String> toldOther) {
    return new Trial(
        ofCase,
        implementation,
        other,
        size,
        toldOther,
        threads,
        cpus,
        warmupPasses,
        pace,
        demand,
        mostThreads,
        looks,
        ifTimeAllows,
        skipReason);
  }

  public Trial timedFor(int measureMs) {
    return changed(
        implementation,
        new Profile.Pace(pace.warmupMs(), pace.warmupMaxMs(), measureMs),
        skipReason);
  }

  public Trial runBy(Program another) {
    return changed(implementation.runBy(another), pace, skipReason);
  }

  public Trial skipped(String reason) {
    return changed(implementation, pace, Optional.of(reason));
  }

  /** With shorter passes if it may have them, given how long a whole pass takes. */
  public Trial shortened(double passNanos) {
    return doing(work, passSize.shortened(passNanos), told);
  }

  private Trial changed(Implementation who, Profile.Pace other, Optional<String> reason) {
    return new Trial(
        ofCase,
        who,
        work,
        passSize,
        told,
        threads,
        cpus,
        warmupPasses,
        other,
        demand,
        mostThreads,
        looks,
        ifTimeAllows,
        reason);
  }
}
