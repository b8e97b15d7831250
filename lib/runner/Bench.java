//DEPS org.apache.commons:commons-text:1.15.0
//DEPS org.apache.commons:commons-lang3:3.20.0
//DEPS commons-codec:commons-codec:1.20.0
//DEPS commons-io:commons-io:2.21.0
//SOURCES *.java */*.java build/store/*.java ../cli/Cli.java ../family/*.java ../stats/*.java ../harness/Counts.java
//SOURCES ../harness/Durations.java ../harness/LockWatch.java ../harness/OwnStretches.java ../harness/SplitMix.java

package lib.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import lib.cli.Cli;
import lib.cli.Failure;
import lib.cli.Shell;
import lib.runner.build.Builds;
import lib.runner.build.Toolchains;
import lib.runner.build.store.Borrowed;
import lib.runner.build.store.Home;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Host;
import lib.runner.host.SystemFiles;
import lib.runner.launch.Launcher;
import lib.runner.launch.OwnClasses;
import lib.runner.launch.Preflight;
import lib.runner.plan.Omissions;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Selection;
import lib.runner.plan.Variants;
import lib.runner.verify.Verifier;

/** This checkout on this machine: where every use of the runner starts. */
public record Bench(
    Home home,
    Host host,
    Catalog catalog,
    Toolchains toolchains,
    boolean mayBuild,
    List<Check> checks) {
  /** Starts some of a draft's programs, to see what cannot or need not be measured. */
  public interface Check {
    void make(Plan draft, Launcher launcher, Omissions omitted)
        throws IOException, InterruptedException;
  }

  /** A final plan, with all of its programs built. */
  public record Ready(Plan plan, Launcher launcher) {}

  public static Bench open(boolean mayBuild) throws IOException {
    Home home = Home.find();
    Borrowed.update(home);
    return of(home, Discovery.in(home), mayBuild);
  }

  public static Bench of(Home home, Catalog catalog, boolean mayBuild) throws IOException {
    return new Bench(
        home,
        Host.read(SystemFiles.find()),
        catalog,
        new Toolchains(),
        mayBuild,
        List.of(OwnClasses::check));
  }

  public Bench with(Catalog other, List<Check> own) {
    return new Bench(home, host, other, toolchains, mayBuild, own);
  }

  /** The plan as far as it is known before anything is built. */
  public Plan draft(Options options) throws IOException {
    return draft(new Planner(options, home, catalog, host), new Omissions(options));
  }

  private Plan draft(Planner planner, Omissions omitted) {
    omitted.checkToolchains(planner.plan(omitted).implementations(), toolchains);
    return planner.plan(omitted);
  }

  /** {@code refusal} sees the draft before anything is built, and then the final plan. */
  public Ready ready(Options options, Consumer<Plan> refusal)
      throws IOException, InterruptedException {
    Planner planner = new Planner(options, home, catalog, host);
    Omissions omitted = new Omissions(options);
    Plan draft = draft(planner, omitted);
    // Tracing may yet leave most of a suite out.
    if (draft.suite().isEmpty()) {
      refusal.accept(draft);
    }
    Builds builds = buildWhatCan(draft.programs());
    omitted.checkBuilds(draft.implementations(), builds);
    Launcher launcher =
        new Launcher(home, draft.host(), builds, options.timeout, options.choice.folder);
    Preflight.check(planner.plan(omitted), launcher, omitted);
    // A resumed run has only the cells that passed these.
    for (Check check : options.begun.isEmpty() ? checks : List.<Check>of()) {
      check.make(planner.plan(omitted), launcher, omitted);
    }
    Plan plan = planner.plan(omitted);
    refusal.accept(plan);
    return new Ready(plan, launcher);
  }

  /** Prints the conformance table, and returns the exit code. */
  public int verify(Options options) throws IOException, InterruptedException {
    Selection named =
        Variants.addedTo(Selection.toVerify(catalog, options.choice), options, catalog, home);
    Omissions omitted = new Omissions(options);
    omitted.checkToolchains(named.implementations(), toolchains);
    Builds builds =
        buildWhatCan(
            named.only(omitted::keeps).implementations().stream()
                .map(Implementation::program)
                .toList());
    omitted.checkBuilds(named.implementations(), builds);
    Selection selection = named.only(omitted::keeps);
    omitted
        .addedTo(named.notes(), selection.cases().isEmpty())
        .forEach(note -> System.err.println("note: " + note));
    System.err.println("Verifying");
    Verifier.Verdict verdict =
        new Verifier(new Launcher(home, host, builds, options.timeout, options.choice.folder))
            .verify(selection);
    System.out.println(verdict.text());
    return verdict.passed() ? Cli.DONE : Cli.FAILED;
  }

  /** Builds the programs, and prints why any optional one failed. */
  public Builds buildWhatCan(List<Program> programs) throws IOException {
    Builds builds = Builds.of(programs, home, toolchains, mayBuild);
    builds.failures().values().stream().distinct().forEach(System.err::println);
    return builds;
  }

  public Builds build(List<Program> programs) throws IOException {
    Builds builds = Builds.of(programs, home, toolchains, mayBuild);
    if (!builds.failures().isEmpty()) {
      throw new Failure(builds.failures().values().iterator().next());
    }
    return builds;
  }

  /** How the user starts the runner from the current folder. */
  static String commandIn(Home home) {
    Path root = home.overlay().map(Home.Overlay::shipped).orElse(home.root());
    if (root.startsWith(home.cache())) {
      return "handoff";
    }
    return root.equals(Path.of("").toAbsolutePath())
        ? "./jbang run.java"
        : Shell.quoted(root.resolve("jbang")) + " " + Shell.quoted(root.resolve("run.java"));
  }
}
