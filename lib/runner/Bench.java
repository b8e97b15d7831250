//DEPS org.apache.commons:commons-text:1.15.0
//DEPS org.apache.commons:commons-lang3:3.20.0
//DEPS commons-codec:commons-codec:1.20.0
//DEPS commons-io:commons-io:2.21.0
//SOURCES *.java */*.java ../cli/Cli.java ../family/*.java ../stats/*.java ../harness/Counts.java
//SOURCES ../harness/Durations.java ../harness/LockWatch.java ../harness/SplitMix.java

package lib.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lib.cli.Cli;
import lib.cli.Failure;
import lib.cli.Shell;
import lib.runner.build.Builds;
import lib.runner.build.Toolchains;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Home;
import lib.runner.host.Host;
import lib.runner.host.SystemFiles;
import lib.runner.measure.Launcher;
import lib.runner.plan.Omissions;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Selection;
import lib.runner.verify.Verifier;

/** This checkout on this machine: where every use of the runner starts. */
public record Bench(
    Home home, Host host, Catalog catalog, Toolchains toolchains, boolean mayBuild) {
  public static Bench open(boolean mayBuild) throws IOException {
    Home home = Home.find();
    return of(home, Discovery.in(home), mayBuild);
  }

  public static Bench of(Home home, Catalog catalog, boolean mayBuild) throws IOException {
    return new Bench(home, Host.read(SystemFiles.find()), catalog, new Toolchains(), mayBuild);
  }

  public Bench with(Catalog other) {
    return new Bench(home, host, other, toolchains, mayBuild);
  }

  /** The plan, without the implementations whose toolchain is missing. */
  public Plan plan(Options options) {
    Plan plan = Planner.plan(options, home, catalog, host);
    return plan.without(Omissions.missing(plan.implementations(), toolchains, options));
  }

  /** Prints the conformance table, and returns the exit code. */
  public int verify(Options options) throws IOException, InterruptedException {
    Selection named = Selection.toVerify(catalog, options).withVariants(options, catalog, home);
    Selection here = named.without(Omissions.missing(named.implementations(), toolchains, options));
    Builds builds =
        buildWhatCan(here.implementations().stream().map(Implementation::program).toList());
    Selection selection = here.without(Omissions.failed(here.implementations(), builds, options));
    selection.notes().forEach(note -> System.err.println("note: " + note));
    System.err.println("Verifying");
    Launcher launcher = new Launcher(home, host, builds, Planner.timeoutOf(options));
    Verifier.Verdict verdict = new Verifier(launcher).verify(selection);
    System.out.println(verdict.text());
    return verdict.passed() ? Cli.DONE : Cli.FAILED;
  }

  /** A plan with all of its programs. */
  public record Ready(Plan plan, Builds builds) {}

  /** Builds the plan's programs, and leaves out any optional one whose build fails. */
  public Ready ready(Options options, Plan plan) throws IOException {
    Builds builds = buildWhatCan(plan.programs());
    return new Ready(
        plan.without(Omissions.failed(plan.implementations(), builds, options)), builds);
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

  Launcher launcher(Plan plan, Builds builds, Path folder) {
    return new Launcher(home, plan.host(), builds, plan.timeout(), folder);
  }
}
