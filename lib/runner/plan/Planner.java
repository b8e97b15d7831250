package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import lib.family.Work;
import lib.harness.SplitMix;
import lib.results.BadInput;
import lib.runner.build.Toolchains;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.host.CpuList;
import lib.runner.host.Home;
import lib.runner.host.Host;
import lib.stats.Comparison;
import lib.stats.Shift;
import org.jspecify.annotations.Nullable;

/** Turns the flags into a plan, or refuses them before anything is built. */
public final class Planner {
  /** Days of measuring, and as many lines as the report is made for. */
  private static final int MOST_RUNS = 100_000;

  private static final int MOST_WARMUP_PASSES = 1_000_000;
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(7);

  private final Options options;
  private final Host host;
  private final int warmupPasses;
  private @Nullable Double stepNanos;

  private Planner(Options options, Host host) {
    this.options = options;
    this.host = host;
    this.stepNanos = options.stepNanos;
    this.warmupPasses =
        options.warmup == null
            ? options.profile.warmupPasses
            : (int) Typed.count("--warmup", options.warmup, 0, MOST_WARMUP_PASSES);
  }

  public static Plan plan(
      Options options, Home home, Catalog catalog, Host whole, Toolchains toolchains) {
    Planner planner = new Planner(options, hostOf(options, whole));
    int reps =
        options.reps == null
            ? options.profile.reps
            : (int) Typed.count("--reps", options.reps, 1, MOST_RUNS);
    Selection selection =
        Selection.toMeasure(catalog, options, toolchains).withVariants(options, catalog, home);
    ParamValues sweep = new ParamValues(options.params, selection.workloads());
    planner.refuseHugePlan(selection, sweep, reps);
    List<Trial> trials = new ArrayList<>();
    for (FamilyCase workload : selection.workloads()) {
      trials.addAll(planner.trialsOf(workload, selection.implementationsOf(workload), sweep));
    }
    List<String> notes = new ArrayList<>(selection.notes());
    int enough = planner.repsToCompare(trials, reps, notes);
    planner.refuseHugePlan(selection, sweep, enough);
    return new Plan(
        options.profile,
        Objects.requireNonNullElse(options.seed, ThreadLocalRandom.current().nextLong(1_000_000)),
        enough,
        planner.warmupPasses,
        timeoutOf(options),
        planner.host,
        trials,
        notes,
        Optional.ofNullable(options.thresholdPct),
        Optional.ofNullable(planner.stepNanos));
  }

  /** A gate gets the runs that its test needs. Without one, a note says how many those are. */
  private int repsToCompare(List<Trial> trials, int reps, List<String> notes) {
    int compared =
        (int) trials.stream().filter(t -> t.implementation().change().isPresent()).count();
    if (compared == 0) {
      if (options.thresholdPct != null) {
        throw new BadInput(
            "--fail-on-regression gates variants: add --variant, --jdk, --dep or --git-ref, or gate"
                + " stored results with report.java --baseline");
      }
      return reps;
    }
    if (reps > Shift.MOST_RUNS) {
      throw new BadInput(
          "--reps can be at most " + Shift.MOST_RUNS + " where variants are compared");
    }
    int least = Comparison.leastRuns(compared);
    if (reps >= least) {
      return reps;
    }
    String need =
        "comparing %d %s takes %d runs each"
            .formatted(compared, compared == 1 ? "cell" : "cells", least);
    if (options.thresholdPct == null) {
      notes.add(need + " before a single change can be significant: --reps " + least);
      return reps;
    }
    notes.add(
        "raised --reps from %d to %d, so that the gate can fire: %s".formatted(reps, least, need));
    return least;
  }

  /** The machine, cut down to {@code --cpus}. */
  public static Host hostOf(Options options, Host whole) {
    if (options.cpus.isEmpty()) {
      return whole;
    }
    String text = String.join(",", Typed.items("--cpus", options.cpus));
    String problem = "--cpus needs CPU numbers such as 0,6 or 2-5, not '" + text + "'";
    return whole.on(CpuList.parse(text).orElseThrow(() -> new BadInput(problem)));
  }

  public static Duration timeoutOf(Options options) {
    double seconds = options.timeoutSeconds;
    if (!(seconds >= 0.001 && seconds <= LONGEST_TIMEOUT.toSeconds())) {
      throw new BadInput(
          "--timeout needs more than 0 and at most " + LONGEST_TIMEOUT.toSeconds() + " seconds");
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  private void refuseHugePlan(Selection selection, ParamValues sweep, int reps) {
    double runs = 0;
    for (FamilyCase workload : selection.workloads()) {
      double settings = sweep.countFor(workload) * sizesOf(workload).size();
      int implementations = selection.implementationsOf(workload).size();
      runs += settings * threadsOf(workload).size() * implementations * reps;
    }
    if (runs > MOST_RUNS) {
      throw new BadInput(
          "the plan has %,.0f runs and the limit is %,d; choose fewer cells or --reps"
              .formatted(runs, MOST_RUNS));
    }
  }

  private List<Trial> trialsOf(
      FamilyCase workload, List<Implementation> contenders, ParamValues sweep) {
    List<Trial> trials = new ArrayList<>();
    for (long size : sizesOf(workload)) {
      for (Map<String, String> values : sweep.combinationsFor(workload)) {
        for (int threads : threadsOf(workload)) {
          Work work = new Work(size, values);
          contenders.forEach(contender -> trials.add(trial(workload, contender, work, threads)));
        }
      }
    }
    return trials;
  }

  private Trial trial(FamilyCase workload, Implementation implementation, Work work, int threads) {
    return new Trial(
        workload,
        implementation,
        work,
        workload.family().told(workload.sent(work.params()), this::stepNanos),
        threads,
        host.pins() ? host.cpus().ids().subList(0, threads) : List.of(),
        options.warmup == null
            ? Math.max(warmupPasses, workload.family().leastWarmupPasses())
            : warmupPasses,
        options.profile.pace(implementation.program().needsLongWarmup()),
        Demand.of(workload.family(), work, implementation)
            .exceeds(host.limits(), !options.sizes.isEmpty()));
  }

  private double stepNanos() {
    if (stepNanos == null) {
      stepNanos = SplitMix.stepNanos();
    }
    return stepNanos;
  }

  private List<Long> sizesOf(FamilyCase workload) {
    if (options.sizes.isEmpty()) {
      return options.profile.sizesOf(workload.spec());
    }
    long largest = workload.family().largestSize();
    return Typed.items("--size", options.sizes).stream()
        .map(text -> Typed.count("--size for " + workload.name(), text, 1, largest))
        .map(size -> checked(size, workload))
        .distinct()
        .toList();
  }

  private static long checked(long size, FamilyCase workload) {
    Optional<String> rule = workload.family().sizeRuleBrokenBy(size);
    if (rule.isPresent()) {
      throw new BadInput(
          "--size for " + workload.name() + " needs " + rule.get() + ", not " + size);
    }
    return size;
  }

  private List<Integer> threadsOf(FamilyCase workload) {
    int cpus = host.cpus().count();
    if (options.threads.isEmpty()) {
      boolean sweeps = options.profile == Profile.FULL && workload.spec().sweepsThreads();
      return sweeps ? host.cpus().sweep() : List.of(cpus);
    }
    String flag = "--threads, with " + cpus + (cpus == 1 ? " CPU" : " CPUs") + " to use,";
    return Typed.items("--threads", options.threads).stream()
        .map(text -> (int) Typed.count(flag, text, 1, cpus))
        .distinct()
        .toList();
  }
}
