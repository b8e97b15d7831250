package lib.runner.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import lib.family.BenchmarkFamily;
import lib.family.Family;
import lib.family.OpenLoop;
import lib.family.Work;
import lib.harness.SplitMix;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Suite;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.CpuList;
import lib.runner.host.Home;
import lib.runner.host.Host;
import lib.stats.Lead;
import org.jspecify.annotations.Nullable;

/** Turns the flags into a plan, or refuses them before anything is built. */
public final class Planner {
  /** This many runs take days, and are as many as the report is made for. */
  private static final int MOST_RUNS = 100_000;

  private static final int MOST_WARMUP_PASSES = 1_000_000;

  private final Options options;
  private final Home home;
  private final Host host;
  private final Profile profile;
  private final Effort effort;
  private final int warmupPasses;
  private final Set<Meta.Grown> grown = new LinkedHashSet<>();
  private final List<Suite.Unmatched> unmatched = new ArrayList<>();
  private @Nullable Double stepNanos;

  private Planner(Options options, Home home, Host host) {
    this.home = home;
    this.options = options;
    this.host = host;
    this.profile = options.profile();
    this.effort = Effort.of(options, MOST_RUNS);
    this.stepNanos = options.begun.map(Meta.Plan::stepNs).orElse(null);
    this.warmupPasses =
        options.warmup == null
            ? profile.warmupPasses
            : (int) Typed.count("--warmup", options.warmup, 0, MOST_WARMUP_PASSES);
  }

  /** The plan is the same whatever can be built here, so that all shards agree on it. */
  public static Plan plan(Options options, Home home, Catalog catalog, Host whole) {
    Plan all = unsharded(options, home, catalog, whole);
    // The stored cells of a resumed shard say what its share was.
    Plan plan =
        options.shard == null || options.begun.isPresent()
            ? all
            : Sharding.parse(options.shard).shareOf(all, home);
    if (options.begun.isEmpty()) {
      Effort.requireTimeForGate(plan);
    }
    return plan;
  }

  private static Plan unsharded(Options options, Home home, Catalog catalog, Host whole) {
    Planner planner = new Planner(options, home, hostOf(options, whole));
    Optional<Duration> slice = Optional.ofNullable(options.slice).map(Typed::slice);
    Selection selection =
        Selection.toMeasure(catalog, options, home).withVariants(options, catalog, home);
    ParamValues sweep = new ParamValues(options.params, selection);
    planner.refuseHugePlan(selection, sweep, planner.effort.reps());
    List<Trial> trials = new ArrayList<>();
    for (FamilyCase ofCase : selection.cases()) {
      trials.addAll(planner.trialsOf(ofCase, selection.implementationsOf(ofCase), sweep));
    }
    List<String> notes = new ArrayList<>(selection.notes());
    if (options.cpus.isEmpty() && planner.host.cpus().count() < whole.cpus().count()) {
      notes.add(
          "a cgroup quota limits CPU time, so runs use %d of the %d CPUs"
              .formatted(planner.host.cpus().count(), whole.cpus().count()));
    }
    Demand.noteOn(whole.limits()).ifPresent(notes::add);
    notes.addAll(Rates.overloadsIn(trials));
    planner.checkSearches(trials, sweep);
    int variants = trials.stream().mapToInt(Trial::verdicts).sum();
    Effort enough =
        variants == 0 && !planner.unmatched.isEmpty()
            ? planner.effort
            : planner.effort.forVariants(variants, options.gatePct(), notes);
    planner.refuseHugePlan(selection, sweep, enough.reps());
    return new Plan(
        planner.profile,
        options.begun.map(Meta.Plan::seed).orElseGet(() -> seedOf(options)),
        enough,
        planner.warmupPasses,
        timeoutOf(options),
        slice,
        planner.host,
        trials,
        List.copyOf(planner.grown),
        notes,
        options.gatePct(),
        options.failOnUnclear,
        catalog.namesByFamily(),
        Optional.ofNullable(planner.stepNanos),
        options.rival(),
        Optional.empty(),
        selection.cases().getFirst().family() instanceof BenchmarkFamily suite
            ? Optional.of(new Suite(suite.score().orElse(null), planner.unmatched))
            : Optional.empty(),
        selection.implementations());
  }

  /** The machine, cut down to {@code --cpus}, or else to what its quota can keep busy. */
  public static Host hostOf(Options options, Host whole) {
    if (options.cpus.isEmpty()) {
      int all = whole.cpus().count();
      int quota = Math.clamp(whole.limits().cpuQuota().map(Double::intValue).orElse(all), 1, all);
      int most = threadsGiven(options, all).stream().reduce(quota, Math::max);
      return whole.on(whole.cpus().ids().subList(0, most));
    }
    String text = String.join(",", Typed.items("--cpus", options.cpus));
    String problem = "--cpus needs CPU numbers such as 0,6 or 2-5, not '" + text + "'";
    return whole.on(CpuList.parse(text).orElseThrow(() -> new BadInput(problem)));
  }

  private static long seedOf(Options options) {
    return options.seed == null
        ? ThreadLocalRandom.current().nextLong(1_000_000)
        : Typed.seed(options.seed);
  }

  public static Duration timeoutOf(Options options) {
    return Typed.timeout(options.timeout);
  }

  private void checkSearches(List<Trial> trials, ParamValues sweep) {
    if (trials.stream().anyMatch(Rates::isSearch)) {
      refuseMixedRates(trials, options);
    }
    Works.requireRivals(trials, options);
    if (trials.stream().anyMatch(Trial::isSearch) && options.gatePct().isPresent()) {
      throw new BadInput(
          "a gate compares cells with the same work, so --param work cannot be auto");
    }
    if (sweep.isGiven(Lead.WORK)
        && trials.stream().anyMatch(trial -> Works.takesWork(trial.ofCase().family()))) {
      // The reports give steps as a time too.
      stepNanos();
    }
  }

  private static void refuseMixedRates(List<Trial> trials, Options options) {
    if (trials.stream()
        .anyMatch(trial -> trial.ofCase().family() instanceof OpenLoop && !Rates.isSearch(trial))) {
      throw new BadInput("--param rate takes auto or a list of rates, not both");
    }
    if (options.gatePct().isPresent()) {
      throw new BadInput(
          "a gate compares cells at the same rate, so it needs a number for --param rate");
    }
  }

  private void refuseHugePlan(Selection selection, ParamValues sweep, int reps) {
    double runs = 0;
    for (FamilyCase ofCase : selection.cases()) {
      double cells =
          selection.implementationsOf(ofCase).stream()
              .mapToDouble(one -> sweep.countFor(ofCase, one))
              .sum();
      runs += cells * sizesOf(ofCase).size() * threadsOf(ofCase).size() * reps;
    }
    if (runs > MOST_RUNS) {
      throw new BadInput(
          "the plan has %,.0f runs and the limit is %,d; choose fewer cells or --reps"
              .formatted(runs, MOST_RUNS));
    }
  }

  private List<Trial> trialsOf(
      FamilyCase ofCase, List<Implementation> implementations, ParamValues sweep) {
    List<Trial> trials = new ArrayList<>();
    Map<Map<String, String>, List<Implementation>> combinations = new LinkedHashMap<>();
    for (Implementation one : implementations) {
      sweep
          .combinationsFor(ofCase, one)
          .forEach(values -> combinations.computeIfAbsent(values, _ -> new ArrayList<>()).add(one));
    }
    for (long size : sizesOf(ofCase)) {
      combinations.forEach(
          (values, having) -> {
            for (int threads : threadsOf(ofCase)) {
              Work work = grown(ofCase, new Work(size, values), having, threads);
              Upkeep upkeep =
                  Upkeep.among(
                      implementations,
                      having,
                      new Cell(ofCase.name(), "", size, threads, values),
                      ofCase);
              unmatched.addAll(upkeep.unmatched());
              for (Implementation one : upkeep.measured()) {
                Trial trial = trial(ofCase, one, upkeep, work, threads);
                trials.add(Works.inSteps(trial, !options.sizes.isEmpty(), this::stepNanos));
              }
            }
          });
    }
    return trials;
  }

  private Work grown(FamilyCase ofCase, Work work, List<Implementation> rivals, int threads) {
    if (!options.sizes.isEmpty()
        || profile == Profile.SMOKE
        || Rates.isSearch(ofCase.family(), work)) {
      return work;
    }
    Work larger = Growth.of(ofCase.family(), work, rivals, threads, host.limits());
    if (sizesOf(ofCase).contains(larger.size())) {
      return work;
    }
    grown.add(new Meta.Grown(ofCase.name(), threads, larger.size(), work.size()));
    return larger;
  }

  private Trial trial(
      FamilyCase ofCase, Implementation implementation, Upkeep upkeep, Work work, int threads) {
    List<Implementation> rivals = upkeep.measured();
    Profile.Pace pace = profile.pace(ofCase.family(), implementation, rivals);
    boolean needsVerdict =
        implementation.change().isPresent()
            || rivals.stream().anyMatch(r -> r.base().equals(Optional.of(implementation.name())));
    Family family = ofCase.family();
    Work first =
        Rates.isSearch(family, work)
            ? Rates.at(work, Rates.first(family, work, threads, implementation))
            : work;
    boolean hasVariants = rivals.stream().anyMatch(rival -> rival.change().isPresent());
    Demand demand =
        !hasVariants && isShippedCrowd(family, rivals)
            ? Demand.lean(family, first, implementation, rivals, host.limits())
            : Demand.of(family, first, implementation, host.limits());
    Optional<Long> ownHeapMib =
        ofCase
            .forkIn(implementation.name(), threads)
            .map(BenchmarkFamily.Fork::heapMib)
            .or(implementation::addedHeapMib);
    demand = ownHeapMib.map(demand::startingWith).orElse(demand);
    // A variant and its base must do the same work, and a size from --size is used as it is.
    boolean mayShorten =
        !hasVariants && options.sizes.isEmpty() && implementation.isVouchedForBy(family, home);
    boolean ifTimeAllows =
        profile == Profile.FULL
            && effort.stopsEarly()
            && !hasVariants
            && options.threads.isEmpty()
            && threads < host.cpus().count();
    return new Trial(
        ofCase,
        implementation,
        work,
        new PassSize(work.size(), mayShorten ? family.shortestPass(work) : work.size()),
        ofCase.family().told(ofCase.sent(work.params()), this::stepNanos),
        threads,
        host.pins() ? host.cpus().ids().subList(0, threads) : List.of(),
        options.warmup == null
            ? Math.max(warmupPasses, ofCase.family().leastWarmupPasses())
            : warmupPasses,
        pace,
        demand,
        mostThreads(ofCase, implementation, first),
        upkeep.once().contains(implementation)
            ? Optional.of(Trial.ONCE)
            : effort.looks(profile, pace, needsVerdict, ifTimeAllows),
        ifTimeAllows,
        skipReason(implementation, demand));
  }

  /** Smoke runs touch no heap, so a smaller one would save them nothing. */
  private boolean isShippedCrowd(Family family, List<Implementation> rivals) {
    return profile != Profile.SMOKE
        && Profile.isCrowd(rivals)
        && rivals.stream().allMatch(rival -> rival.isVouchedForBy(family, home));
  }

  private Optional<String> skipReason(Implementation implementation, Demand demand) {
    if (!implementation.isDeleted()) {
      return demand.exceeds(host.limits(), !options.sizes.isEmpty());
    }
    String lacking = implementation.change().isPresent() ? "that commit" : "the working tree";
    return Optional.of(lacking + " lacks the script");
  }

  /** A limit for the harness to enforce, in case a script starts OS threads without saying so. */
  private Optional<Long> mostThreads(FamilyCase ofCase, Implementation implementation, Work work) {
    long most = Demand.mostThreads(host.limits(), !options.sizes.isEmpty());
    boolean undeclared =
        implementation.program() instanceof Program.Script && !implementation.task().osThread();
    return Optional.of(most).filter(_ -> undeclared && ofCase.family().liveTasks(work) > most);
  }

  private double stepNanos() {
    if (stepNanos == null) {
      stepNanos = SplitMix.stepNanos();
    }
    return stepNanos;
  }

  private List<Long> sizesOf(FamilyCase ofCase) {
    if (options.sizes.isEmpty()) {
      return profile.sizesOf(ofCase);
    }
    long largest = ofCase.family().largestSize();
    return Typed.items("--size", options.sizes).stream()
        .map(text -> Typed.count("--size for " + ofCase.name(), text, 1, largest))
        .map(size -> checked(size, ofCase))
        .distinct()
        .toList();
  }

  private static long checked(long size, FamilyCase ofCase) {
    Optional<String> rule = ofCase.family().sizeRuleBrokenBy(size);
    if (rule.isPresent()) {
      throw new BadInput("--size for " + ofCase.name() + " needs " + rule.get() + ", not " + size);
    }
    return size;
  }

  private List<Integer> threadsOf(FamilyCase ofCase) {
    int cpus = host.cpus().count();
    if (options.threads.isEmpty()) {
      return profile.threadsOf(ofCase, host.cpus());
    }
    return threadsGiven(options, cpus);
  }

  private static List<Integer> threadsGiven(Options options, int cpus) {
    String flag = "--threads, with " + cpus + (cpus == 1 ? " CPU" : " CPUs") + " to use,";
    return Typed.items("--threads", options.threads).stream()
        .map(text -> (int) Typed.count(flag, text, 1, cpus))
        .distinct()
        .toList();
  }
}
