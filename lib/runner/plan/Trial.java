package lib.runner.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lib.family.BenchmarkFamily;
import lib.family.Family;
import lib.family.OpenLoop;
import lib.family.Work;
import lib.harness.OwnStretches;
import lib.results.Cell;
import lib.runner.catalog.Change;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.stats.Lead;
import lib.stats.Load;
import org.apache.commons.lang3.StringUtils;

/**
 * A cell, with all that it takes to run it.
 *
 * @param refusal why it will not be tried, even if it fits the machine
 */
public record Trial(
    FamilyCase ofCase,
    Implementation implementation,
    Work work,
    int threads,
    Pace pace,
    Site site,
    Optional<String> refusal) {
  /** The time that each live task adds to a run, by making its passes long. */
  private static final long NANOS_FOR_A_TASK = 2000;

  private static final long NANOS_FOR_AN_OS_THREAD = 300_000;

  /**
   * The profiles' largest sizes. A family's count of tasks is an upper bound, and can be far more.
   */
  private static final long MOST_TASKS = 1_000_000;

  private static final long MOST_OS_THREADS = 10_000;

  /** The programs of the trials that are not skipped. */
  public static List<Program> programsOf(List<Trial> trials) {
    return trials.stream()
        .filter(trial -> trial.skipReason().isEmpty())
        .map(trial -> trial.implementation.program())
        .distinct()
        .toList();
  }

  public Cell cell() {
    return new Cell(
        ofCase.name(), implementation.name(), work.size(), threads, ofCase.sent(work.params()));
  }

  /** The cell that it is a variant of, or else its own. */
  public Cell baseCell() {
    return implementation.base().map(cell()::on).orElseGet(this::cell);
  }

  public Family family() {
    return ofCase.family();
  }

  /** Those it is pinned to: none if it runs unpinned. */
  public List<Integer> cpus() {
    return site.cpus().stream().limit(threads).toList();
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

  /** Its work with any time in steps, which is what programs get and the answer follows from. */
  public Work inSteps() {
    Map<String, String> params = new TreeMap<>(work.params());
    Sizes.nanosOfWork(family(), work)
        .ifPresent(
            nanos ->
                params.put(
                    Lead.WORK,
                    "" + Math.max(1, Math.round((double) nanos / site.stepNanos().getAsDouble()))));
    return new Work(work.size(), params);
  }

  public Map<String, String> programParams() {
    return family().programParams(ofCase.sent(inSteps().params()), site.stepNanos());
  }

  /** Whether it has rate=auto. Only its probes are then run. */
  public boolean isSearch() {
    return family() instanceof OpenLoop && Load.AUTO.equals(work.params().get(Load.RATE));
  }

  /** The trial itself, or a search's first probe. */
  private Trial runnable() {
    return isSearch() ? at(Rates.first(this)) : this;
  }

  public Demand demand() {
    Optional<Long> ownHeapMib =
        fork().map(BenchmarkFamily.Fork::heapMib).or(implementation::addedHeapMib);
    return Demand.of(family(), runnable().work, implementation, ownHeapMib, site.limits());
  }

  /** Why it will not be tried. */
  public Optional<String> skipReason() {
    return refusal.or(() -> demand().exceeds(site.limits(), site.sizeWasGiven()));
  }

  /** A limit for the harness to enforce, in case a script starts OS threads without saying so. */
  public Optional<Long> mostThreads() {
    boolean undeclared =
        implementation.program() instanceof Program.Script && !implementation.task().osThread();
    return Optional.of(Demand.mostThreads(site.limits(), site.sizeWasGiven()))
        .filter(most -> undeclared && family().liveTasks(runnable().work) > most);
  }

  /** Whether rivals can be stopped and continued by turns. */
  public boolean mayTakeTurns() {
    return pace.measureMs() > 0
        && family().slice().isPositive()
        && fork().map(BenchmarkFamily.Fork::takesTurns).orElse(true);
  }

  /** How many such programs can warm up at once, with a CPU for each of their busy threads. */
  public int sideBySide() {
    if (!mayTakeTurns() || implementation.program() instanceof Program.External) {
      return 1;
    }
    return Math.max(1, (fork().isPresent() ? threads : site.cpus().size()) / busyThreads());
  }

  /** Only a benchmark says how many threads it has. Other work may use all its CPUs. */
  public int busyThreads() {
    return fork().map(fork -> fork.benchmark().threadsOn(threads)).orElse(threads);
  }

  /** How many verdicts it gets against a base: one, or one for each member of a group. */
  public int scores() {
    return fork().map(fork -> Math.max(1, fork.benchmark().split().size())).orElse(1);
  }

  /** A guess at how much of a match's time one run takes. */
  public Duration expectedDuration() {
    return skipReason().isPresent()
        ? Duration.ZERO
        : durationAt(work.size(), Math.min(2, sideBySide()));
  }

  /** The same if it warms up with no other beside it. */
  public Duration expectedAlone() {
    return skipReason().isPresent() ? Duration.ZERO : durationAt(work.size(), 1);
  }

  /** The same at any size, whether or not this machine has the memory for it. */
  Duration durationAt(long size, int sideBySide) {
    Optional<OwnStretches> own = fork().flatMap(BenchmarkFamily.Fork::iterations);
    if (own.isPresent()) {
      return Duration.ofMillis(
          Pace.COLD.untimedMs(implementation.program())
              + own.get().within(pace.warmupMaxMs(), pace.measureMs()).millis());
    }
    Work sized = new Work(size, runnable().work.params());
    long taskNanos =
        implementation.task().osThread()
            ? NANOS_FOR_AN_OS_THREAD * Math.min(family().liveThreads(sized), MOST_OS_THREADS)
            : NANOS_FOR_A_TASK * Math.min(family().liveTasks(sized), MOST_TASKS);
    return Duration.ofMillis(
            pace.untimedMs(implementation.program()) / sideBySide
                + Math.max(pace.measureMs(), family().scheduledMillis(sized)))
        .plusNanos(taskNanos);
  }

  /** The cell in a few words, with the parameters that differ from its case's. */
  public String label() {
    return labelOn(implementation.name());
  }

  /** The label of its match. */
  public String labelAmong(int rivals) {
    return rivals == 1 ? label() : labelOn(rivals + " rivals");
  }

  /** A benchmark's label names only a variant, since all its implementations are JMH. */
  public String labelOn(String who) {
    if (fork().isPresent()) {
      return cell().benchmarkLabel()
          + (who.contains("+") ? " (" + StringUtils.substringAfterLast(who, '+') + ")" : "");
    }
    StringBuilder label = new StringBuilder(ofCase.name() + " " + who);
    var usual = ofCase.valuesWith(ofCase.declared().params()).entrySet();
    work.params().entrySet().stream()
        .filter(param -> !usual.contains(param))
        .forEach(param -> label.append(' ').append(param));
    return label + " n=" + work.size() + " threads=" + threads;
  }

  /** One probe of a search. */
  public Trial at(long rate) {
    Map<String, String> params = new TreeMap<>(work.params());
    params.put(Load.RATE, Long.toString(rate));
    return new Trial(
        ofCase, implementation, new Work(work.size(), params), threads, pace, site, refusal);
  }

  /** For a search, this is its first probe. */
  public Trial paced(Pace other) {
    return new Trial(ofCase, implementation, runnable().work, threads, other, site, refusal);
  }

  public Trial runBy(Program another) {
    return new Trial(ofCase, implementation.runBy(another), work, threads, pace, site, refusal);
  }

  public Trial skipped(String reason) {
    return new Trial(ofCase, implementation, work, threads, pace, site, Optional.of(reason));
  }
}
