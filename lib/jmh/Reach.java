package lib.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import lib.runner.Progress;
import lib.runner.build.Builds;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.Change;
import lib.runner.catalog.Program;
import lib.runner.host.Host;
import lib.runner.launch.Extras;
import lib.runner.launch.Launcher;
import lib.runner.launch.NoSample;
import lib.runner.launch.OwnClasses;
import lib.runner.launch.SideBySide;
import lib.runner.plan.Demand;
import lib.runner.plan.Omissions;
import lib.runner.plan.Pace;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.schedule.Costs;

/**
 * Finds the benchmarks that run none of the code in which a variant's build differs from its
 * base's.
 */
public record Reach(Builds builds) {
  /** As long as a usual measured run. It is untimed here, and so need not settle. */
  private static final Pace TRACED = new Pace(1, 1250, 1250, 250);

  /** A variant's benchmarks, each as its trial and the one of the newer build. */
  private record Traced(Trial variant, Trial newer, Trial older) {}

  void check(Plan draft, Launcher launcher, Omissions omitted)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    for (List<Traced> ofVariant : byVariant(draft)) {
      Traced any = ofVariant.getFirst();
      try (BuildFiles old = filesOf(any.older);
          BuildFiles now = filesOf(any.newer);
          Scratch scratch = Scratch.in(launcher.home())) {
        CodeChange change = CodeChange.between(old, now);
        omitted.note(describe(any, change));
        if (change.isEmpty()) {
          ofVariant.forEach(one -> omitted.traced(one.variant.cell(), List.of()));
        } else if (change.reachesAll().isEmpty()) {
          requireTime(draft, ofVariant);
          Map<Cell, List<String>> used =
              trace(
                  ofVariant,
                  new MarkedClasses(change, now, scratch.path()),
                  scratch.path(),
                  launcher);
          ofVariant.stream()
              .map(one -> one.variant.cell())
              .filter(used::containsKey)
              .forEach(cell -> omitted.traced(cell, used.getOrDefault(cell, List.of())));
        }
      }
    }
    omitted.tookToTrace(Duration.ofNanos(System.nanoTime() - began));
  }

  /** For a dry run, a line on each variant. Empty if every benchmark would be measured. */
  public List<String> forecast(Plan draft) throws IOException {
    List<String> lines = new ArrayList<>();
    for (List<Traced> ofVariant : byVariant(draft)) {
      try (BuildFiles old = filesOf(ofVariant.getFirst().older);
          BuildFiles now = filesOf(ofVariant.getFirst().newer)) {
        CodeChange change = CodeChange.between(old, now);
        if (change.reachesAll().isEmpty()) {
          String then =
              change.isEmpty()
                  ? "none of these would be measured"
                  : "a run would trace these for about %s, and measure only those that run them"
                      .formatted(Costs.roughly(timeToTrace(draft, ofVariant)));
          lines.add("But " + describe(ofVariant.getFirst(), change) + ", so " + then);
        }
      }
    }
    return lines;
  }

  /** A flag or a JDK reaches every benchmark. */
  private static List<List<Traced>> byVariant(Plan draft) {
    Map<Cell, Trial> byCell = draft.trials().stream().collect(toMap(Trial::cell, trial -> trial));
    List<Traced> all = new ArrayList<>();
    for (Trial variant : draft.variants()) {
      Change change = variant.implementation().change().orElseThrow();
      Trial base = Objects.requireNonNull(byCell.get(variant.baseCell()));
      if (!(change instanceof Change.Flags || change instanceof Change.Jdk)) {
        all.add(
            change.isOlder()
                ? new Traced(variant, base, variant)
                : new Traced(variant, variant, base));
      }
    }
    return Plan.grouped(all, one -> one.variant.implementation().name());
  }

  private BuildFiles filesOf(Trial side) throws IOException {
    Program.Script script = (Program.Script) side.implementation().program();
    return new BuildFiles(Sides.classPathOf(script, builds.get(script)));
  }

  private static String describe(Traced any, CodeChange change) {
    String name = any.variant.implementation().change().orElseThrow().name();
    if (change.reachesAll().isPresent()) {
      return "every benchmark is measured, since %s may differ in %s"
          .formatted(change.reachesAll().get(), name);
    }
    int methods = change.methods().values().stream().mapToInt(Set::size).sum();
    return change.isEmpty()
        ? "no code differs in " + name
        : "%s differs in %d %s and %d whole %s"
            .formatted(
                name,
                methods,
                methods == 1 ? "method" : "methods",
                change.classes().size(),
                change.classes().size() == 1 ? "class" : "classes");
  }

  private static int atOnce(Host host, List<Traced> all) {
    double most =
        all.stream().mapToDouble(one -> one.newer.demand().memoryBytes()).max().orElseThrow();
    return Math.clamp(
        (long) (Demand.ROOM * (double) host.limits().memoryBytes() / most), 1, host.cpus().count());
  }

  private static Duration timeToTrace(Plan draft, List<Traced> all) {
    return all.stream()
        .map(one -> one.newer.paced(TRACED).expectedAlone())
        .reduce(Duration.ZERO, Duration::plus)
        .dividedBy(atOnce(draft.host(), all));
  }

  private static void requireTime(Plan draft, List<Traced> all) {
    Duration needed = timeToTrace(draft, all);
    if (draft.budget().filter(budget -> budget.compareTo(needed) < 0).isPresent()) {
      long shards = Math.ceilDiv(2 * needed.toMillis(), draft.budget().orElseThrow().toMillis());
      throw new BadInput(
          "--budget is too small to find which of %d benchmarks the change reaches, which takes about %s. Give it more time, measure less, or use %d shards with this budget"
              .formatted(
                  all.size(),
                  Costs.roughly(needed),
                  shards * draft.shard().map(Meta.Shard::count).orElse(1)));
    }
  }

  /** What each ran of the changed code. One whose trace failed is left out, and so is measured. */
  private static Map<Cell, List<String>> trace(
      List<Traced> all, MarkedClasses marked, Path classes, Launcher launcher)
      throws IOException, InterruptedException {
    Map<Cell, List<String>> used = new ConcurrentHashMap<>();
    Progress progress = Progress.onStandardError();
    AtomicInteger begun = new AtomicInteger();
    int atOnce = atOnce(launcher.host(), all);
    SideBySide.each(
        all,
        atOnce,
        one -> {
          Trial trial = one.newer.paced(TRACED);
          int done = begun.getAndIncrement();
          progress.starting(
              done,
              all.size(),
              trial.expectedAlone().multipliedBy(all.size() - (long) done).dividedBy(atOnce),
              "tracing " + trial.cell().benchmarkLabel());
          Path log = classes.resolve(done + ".log");
          List<String> options = List.of(OwnClasses.loggingTo(log), "-XX:-AlwaysPreTouch");
          try {
            launcher.launch(
                trial, new Extras(List.of(), options, List.of(classes.toString()), List.of()));
            used.put(
                one.variant.cell(),
                marked.usedIn(new String(Files.readAllBytes(log), UTF_8).lines()));
          } catch (NoSample failed) {
            progress.say("note: " + trial.label() + " could not be traced, so it is measured");
          }
        });
    progress.clear();
    return used;
  }
}
