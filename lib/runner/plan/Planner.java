package lib.runner.plan;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import lib.family.BenchmarkFamily;
import lib.family.Family;
import lib.family.OpenLoop;
import lib.family.Work;
import lib.harness.SplitMix;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Suite;
import lib.runner.build.store.Home;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.catalog.Shipped;
import lib.runner.host.Host;
import lib.stats.Lead;
import lib.stats.Load;
import lib.stats.Sample;
import lib.stats.Shift;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns the flags into trials, or refuses them before anything is built, and makes a plan of those.
 */
public final class Planner {
  /** This many runs take days, and are as many as the report is made for. */
  static final int MOST_RUNS = 100_000;

  private final Options options;
  private final Choice choice;
  private final Home home;
  private final Host host;
  private final Site site;
  private final ProfileTable table;
  private final Set<Meta.Grown> grown = new LinkedHashSet<>();
  private final Set<Implementation> trusted = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<Trial> trials = new ArrayList<>();
  private final Selection selection;
  private Optional<Meta.Shard> shard;
  private @Nullable Double stepNanos;

  /** The trials are the same whatever can be built here, so that all shards agree on them. */
  public Planner(Options options, Home home, Catalog catalog, Host whole) throws IOException {
    this.options = options;
    this.choice = options.choice;
    this.home = home;
    this.host = choice.hostWithin(whole);
    this.site =
        new Site(
            host.pins() ? host.cpus().ids() : List.of(),
            host.limits(),
            !choice.sizes.isEmpty(),
            this::stepNanos);
    this.table = ProfileTable.of(options.profile, home);
    this.stepNanos = options.begun.map(Meta.Plan::stepNs).orElse(null);
    this.shard = options.begun.map(Meta.Plan::shard);
    refuseConflicts();
    this.selection =
        options.cells.isPresent() ? addStored(options.cells.get(), catalog) : addChosen(catalog);
    notes.addAll(selection.notes());
    if (choice.cpus.isEmpty() && host.cpus().count() < whole.cpus().count()) {
      notes.add(
          "a cgroup quota limits CPU time, so runs use %d of the %d CPUs"
              .formatted(host.cpus().count(), whole.cpus().count()));
    }
    for (Trial trial : trials) {
      Demand.noteOn(trial.family(), host.limits()).ifPresent(notes::add);
      Rates.overloadOf(trial).ifPresent(notes::add);
      // This calibrates a step now if any work is a time, before anything else runs.
      trial.programParams();
    }
    for (FamilyCase ofCase :
        Plan.grouped(selection.cases(), FamilyCase::familyName).stream()
            .map(List::getFirst)
            .toList()) {
      trust(ofCase);
    }
    if (options.shard != null && options.cells.isEmpty()) {
      Sharding.Share share = options.shard.shareOf(plan(new Omissions(options)), trials, home);
      trials.retainAll(share.trials());
      shard = Optional.of(share.description());
    }
  }

  /** The trials, without what is omitted. */
  public Plan plan(Omissions omitted) {
    List<Implementation> kept =
        selection.implementations().stream().filter(omitted::keeps).toList();
    List<Trial> left =
        trials.stream()
            .filter(trial -> omitted.keeps(trial.implementation()))
            .map(
                trial ->
                    Optional.ofNullable(omitted.skipped.get(trial.implementation()))
                        .map(trial::skipped)
                        .orElse(trial))
            .toList();
    List<String> allNotes = omitted.addedTo(List.copyOf(notes), left.isEmpty());
    Optional<Suite> suite = options.begun.map(Meta.Plan::suite);
    if (options.cells.isEmpty()
        && selection.cases().getFirst().family() instanceof BenchmarkFamily benchmarks) {
      Upkeep upkeep = Upkeep.among(left, kept, omitted.untouched);
      left = upkeep.measured();
      suite =
          Optional.of(
              new Suite(
                  benchmarks.score().orElse(null),
                  upkeep.unmatched(),
                  omitted.reached,
                  omitted.tracedMs));
    }
    // A crossover is found from intervals.
    boolean sweepsWork = isGiven(Lead.WORK, Load.AUTO::equalsIgnoreCase);
    return new Plan(
        options.profile,
        options.begun.map(Meta.Plan::seed).orElse(options.seed),
        Optional.ofNullable(options.reps)
            .or(() -> Optional.of(1).filter(_ -> options.profile == Profile.SMOKE)),
        Math.max(options.profile.leastRuns, sweepsWork ? Sample.LEAST_FOR_INTERVAL : 0),
        Optional.ofNullable(options.budget),
        Objects.requireNonNullElse(choice.warmup, options.profile == Profile.SMOKE ? 0 : 1),
        Optional.ofNullable(options.slice),
        host,
        left,
        suite.isPresent() ? kept : left.stream().map(Trial::implementation).distinct().toList(),
        trusted,
        List.copyOf(grown),
        allNotes,
        options.gatePct(),
        options.failOnUnclear,
        // The reports give steps as a time too.
        isGiven(Lead.WORK, _ -> suiteless())
            ? Optional.of(stepNanos())
            : Optional.ofNullable(stepNanos),
        Optional.ofNullable(options.rival),
        shard,
        suite);
  }

  private boolean suiteless() {
    return selection.cases().stream()
        .noneMatch(ofCase -> ofCase.family() instanceof BenchmarkFamily);
  }

  private boolean isGiven(String param, Predicate<String> value) {
    return choice.params.stream()
        .anyMatch(
            given ->
                given.name().equalsIgnoreCase(param)
                    && value.test(StringUtils.strip(given.value(), ", ")));
  }

  private void refuseConflicts() {
    int cpus = host.cpus().count();
    if (options.budget != null && options.reps != null) {
      throw new BadInput("--reps fixes the number of runs and --budget their time; choose one");
    } else if (options.budget != null && options.profile == Profile.SMOKE) {
      throw new BadInput(
          "--budget needs the profile quick, full or all: smoke makes one run of each cell");
    } else if (options.gatePct().isPresent() && choice.variantNames().isEmpty()) {
      throw new BadInput(
          "--fail-on-regression gates variants: add --variant, --jdk, --dep, --git-ref or"
              + " --classpath-variant, or gate stored results with report.java --baseline");
    } else if (options.reps != null
        && options.reps > Shift.MOST_RUNS
        && !choice.variantNames().isEmpty()) {
      throw new BadInput(
          "--reps can be at most " + Shift.MOST_RUNS + " where variants are compared");
    } else if (choice.threads.stream().anyMatch(count -> count > cpus)) {
      throw new BadInput(
          "--threads, with %d %s to use, needs a whole number from 1 to %d"
              .formatted(cpus, cpus == 1 ? "CPU" : "CPUs", cpus));
    }
  }

  private Selection addStored(List<Cell> cells, Catalog catalog) throws IOException {
    Selection stored =
        Variants.addedTo(Selection.of(cells, catalog, choice), options, catalog, home);
    for (List<Cell> rivals : Plan.grouped(cells, cell -> cell.on(""))) {
      Cell first = rivals.getFirst();
      for (FamilyCase ofCase :
          stored.cases().stream().filter(one -> one.name().equals(first.workload())).toList()) {
        List<Implementation> present =
            stored.implementationsOf(ofCase).stream()
                .filter(one -> rivals.contains(first.on(one.name())))
                .toList();
        if (first.threads() <= host.cpus().count()
            && !Load.AUTO.equals(first.params().get(Lead.WORK))) {
          add(
              ofCase,
              present,
              new Work(first.size(), ofCase.valuesWith(first.params())),
              first.threads());
        }
      }
    }
    return stored;
  }

  private Selection addChosen(Catalog catalog) throws IOException {
    Selection candidates = Selection.toMeasure(catalog, choice, table, home);
    // A search compares every model.
    boolean takesAll = !choice.impls.isEmpty() || isGiven(Load.RATE, Load.AUTO::equalsIgnoreCase);
    Set<Implementation> listed = Set.copyOf(catalog.implementations());
    Predicate<Implementation> joins =
        one -> one.isAdded(home) || (takesAll && (!choice.impls.isEmpty() || listed.contains(one)));
    Map<FamilyCase, Map<ProfileTable.Point, Set<Implementation>>> lineups = new LinkedHashMap<>();
    candidates
        .cases()
        .forEach(
            ofCase ->
                lineups.put(
                    ofCase,
                    table.lineupOf(
                        ofCase,
                        candidates.implementationsOf(ofCase),
                        joins,
                        listed,
                        choice,
                        host.cpus())));
    Set<Implementation> entered =
        lineups.values().stream()
            .flatMap(lineup -> lineup.values().stream())
            .flatMap(Set::stream)
            .collect(toSet());
    Selection chosen = Variants.addedTo(candidates.only(entered::contains), options, catalog, home);
    Set<String> outside =
        candidates.implementations().stream().map(Implementation::name).collect(toSet());
    ParamValues sweep = new ParamValues(choice.params, chosen);
    List<Runnable> additions = new ArrayList<>();
    double cells = 0;
    for (FamilyCase ofCase : chosen.cases()) {
      for (var point : Objects.requireNonNull(lineups.get(ofCase)).entrySet()) {
        Set<String> names = point.getValue().stream().map(Implementation::name).collect(toSet());
        // A variant goes with its base. A script that only an older commit has is in no row.
        List<Implementation> rivals =
            chosen.implementationsOf(ofCase).stream()
                .filter(
                    one ->
                        names.contains(one.base().orElse(one.name()))
                            || !outside.contains(one.base().orElse(one.name())))
                .toList();
        cells += rivals.stream().mapToDouble(one -> sweep.countFor(ofCase, one)).sum();
        additions.add(() -> addAt(point.getKey(), ofCase, rivals, sweep));
      }
    }
    double runs = cells * Objects.requireNonNullElse(options.reps, options.profile.leastRuns);
    if (runs > MOST_RUNS) {
      throw new BadInput(
          "the plan has %,.0f runs and the limit is %,d; choose fewer cells or --reps"
              .formatted(runs, MOST_RUNS));
    }
    additions.forEach(Runnable::run);
    refuseMixedRates();
    return chosen;
  }

  private void addAt(
      ProfileTable.Point point, FamilyCase ofCase, List<Implementation> rivals, ParamValues sweep) {
    Family family = ofCase.family();
    String rule =
        point.size() > family.largestSize()
            ? "a whole number from 1 to " + family.largestSize()
            : family.sizeRuleBrokenBy(point.size()).orElse("");
    if (!rule.isEmpty()) {
      throw new BadInput(
          "--size for " + ofCase.name() + " needs " + rule + ", not " + point.size());
    }
    Map<Map<String, String>, List<Implementation>> combinations = new LinkedHashMap<>();
    rivals.forEach(
        one ->
            sweep
                .combinationsFor(ofCase, one)
                .forEach(
                    values ->
                        combinations.computeIfAbsent(values, _ -> new ArrayList<>()).add(one)));
    combinations.forEach(
        (values, having) -> {
          boolean asGiven = site.sizeWasGiven() || options.profile == Profile.SMOKE;
          long size =
              asGiven
                  ? point.size()
                  : Sizes.of(
                      family,
                      new Work(point.size(), values),
                      having,
                      point.threads(),
                      host.limits());
          // A size that the case has anyway cannot stand for another.
          if (size != point.size() && ofCase.declared().sizes().full().contains(size)) {
            size = point.size();
          } else if (size != point.size()) {
            grown.add(new Meta.Grown(ofCase.name(), point.threads(), size, point.size()));
          }
          add(ofCase, having, new Work(size, values), point.threads());
        });
  }

  private void add(FamilyCase ofCase, List<Implementation> rivals, Work work, int threads) {
    Family family = ofCase.family();
    int measureMs =
        table.has(ofCase) && ofCase.isShipped() ? options.profile.measureMs : Pace.USUAL_MS;
    if (family instanceof BenchmarkFamily) {
      measureMs = Pace.BENCHMARK_MS;
    } else if (rivals.stream().anyMatch(rival -> rival.change().isPresent())) {
      measureMs = Pace.BESIDE_A_VARIANT_MS;
    }
    boolean isSmoke = options.profile == Profile.SMOKE;
    int passes =
        Objects.requireNonNullElse(
            choice.warmup, Math.max(isSmoke ? 0 : 1, family.leastWarmupPasses()));
    for (Implementation one : rivals) {
      Pace pace =
          isSmoke ? new Pace(passes, 0, 0, 0) : Pace.of(family, one.program(), passes, measureMs);
      String lacking = one.change().isPresent() ? "that commit" : "the working tree";
      trials.add(
          new Trial(
              ofCase,
              one,
              work,
              threads,
              pace,
              site,
              Optional.of(lacking + " lacks the script").filter(_ -> one.isDeleted())));
    }
  }

  private void trust(FamilyCase ofCase) throws IOException {
    for (Implementation one : selection.implementationsOf(ofCase)) {
      boolean vouchedFor =
          one.program() instanceof Program.Script script
              && script.classPath().entries().isEmpty()
              && ofCase
                  .family()
                  .safeInTurns()
                  .contains(FilenameUtils.getBaseName(script.file().toString()));
      if (vouchedFor || Shipped.isUnchanged(home, one.program())) {
        trusted.add(one);
      }
    }
  }

  private void refuseMixedRates() {
    if (trials.stream().noneMatch(Trial::isSearch)) {
      return;
    } else if (trials.stream()
        .anyMatch(trial -> trial.family() instanceof OpenLoop && !trial.isSearch())) {
      throw new BadInput("--param rate takes auto or a list of rates, not both");
    } else if (options.gatePct().isPresent()) {
      throw new BadInput(
          "a gate compares cells at the same rate, so it needs a number for --param rate");
    }
  }

  private double stepNanos() {
    if (stepNanos == null) {
      stepNanos = SplitMix.stepNanos();
    }
    return stepNanos;
  }
}
