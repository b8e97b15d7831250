package tests.support;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.cli.Cli;
import lib.results.BadInput;
import lib.results.InMatch;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Bench;
import lib.runner.host.Host;
import lib.runner.launch.Extras;
import lib.runner.launch.Launcher;
import lib.runner.launch.MatchRunner;
import lib.runner.plan.Omissions;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Trial;
import lib.runner.schedule.Match;
import lib.runner.schedule.Schedule;
import lib.runner.schedule.StopRule;
import picocli.CommandLine.ParameterException;

/** Plans from flags, over the real workloads. */
public final class Plans {
  public static final Bench BENCH = open();

  private Plans() {}

  /** The words of {@code flags}, then {@code more} as they are. */
  public static Options options(String flags, String... more) {
    Options options = new Options();
    Stream<String> words = Stream.of(flags.split(" ")).filter(word -> !word.isEmpty());
    try {
      Cli.parser(options).parseArgs(Stream.concat(words, Stream.of(more)).toArray(String[]::new));
    } catch (ParameterException e) {
      throw new BadInput(Cli.describe(e));
    }
    return options;
  }

  public static Plan on(Host host, String flags, String... more) {
    try {
      Options options = options(flags, more);
      Plan plan =
          new Planner(options, BENCH.home(), BENCH.catalog(), host).plan(new Omissions(options));
      StopRule.of(plan).requireTime();
      return plan;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /** Builds the plan's programs. */
  public static Launcher launcher(Plan plan, Duration timeout) throws IOException {
    return new Launcher(
        BENCH.home(), plan.host(), BENCH.build(plan.programs()), timeout, Sandbox.ROOT);
  }

  /**
   * One match of tests/stubs/stub.sh with each of these behaviours, by which the runs are named.
   */
  public static Map<String, Run> playStubs(
      Sandbox sandbox, int timeoutSeconds, String... behaviours) throws Exception {
    String flags = "--workloads spsc --size 1000 --impls " + String.join(",", behaviours);
    Plan plan =
        on(
            BENCH.host(),
            flags,
            Stream.of(behaviours)
                .map(one -> "--external=" + sandbox.stub(one))
                .toArray(String[]::new));
    Map<String, Run> runs = new TreeMap<>();
    new MatchRunner(launcher(plan, Duration.ofSeconds(timeoutSeconds)), "set", List.of())
        .play(new Match(7, 1, plan.trials(), plan.turnLengthOf(plan.trials()), 1), Extras.NONE)
        .forEach(played -> runs.put(played.run().cell().impl(), played.run()));
    Waiting.untilGone(sandbox.stubProcesses());
    return runs;
  }

  /** The matches of its first rounds, as if every run went well. */
  public static List<Match> matches(Plan plan, int rounds) {
    Schedule schedule = new Schedule(plan, List.of(), () -> 0);
    List<Match> matches = new ArrayList<>();
    for (var step = schedule.next();
        step.isPresent() && step.get().match().round() <= rounds;
        step = schedule.next()) {
      matches.add(step.get().match());
      for (Trial trial : step.get().match().trials()) {
        schedule.add(step.get(), Runs.of(trial.cell(), 0, InMatch.NONE, Status.OK, 1));
      }
    }
    return matches;
  }

  private static Bench open() {
    try {
      return Bench.open(!FastTests.areRunning());
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
