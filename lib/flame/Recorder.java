package lib.flame;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lib.cli.Failure;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Bench;
import lib.runner.catalog.Program;
import lib.runner.host.Scratch;
import lib.runner.launch.Launcher;
import lib.runner.launch.Referee;
import lib.runner.plan.Trial;

/** Makes one checked run of each trial under a profiler, and draws its timed passes. */
final class Recorder {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int HOT_FRAMES = 3;

  final List<Flame> flames = new ArrayList<>();
  final List<Run> runs = new ArrayList<>();

  private final Bench bench;
  private final JvmProfiler jvm;
  private final Perf perf = new Perf();

  Recorder(Bench bench, JvmProfiler jvm) {
    this.bench = bench;
    this.jvm = jvm;
  }

  void record(List<Trial> trials, Path out) throws IOException, InterruptedException {
    Optional<String> noNative =
        trials.stream().anyMatch(Recorder::isNative) ? nativeObstacle() : Optional.empty();
    List<Trial> ready = new ArrayList<>();
    for (Trial trial : trials) {
      ready.add(isNative(trial) ? builtOrSkipped(forPerf(trial, noNative)) : trial);
    }
    Launcher launcher =
        new Launcher(bench.home(), bench.host(), bench.build(Trial.programsOf(ready)), TIMEOUT);
    Referee referee = new Referee(launcher, "profiled");
    for (Trial trial : ready) {
      System.err.printf("%d/%d: %s%n", flames.size() + 1, ready.size(), trial.label());
      flames.add(record(trial, referee, out));
    }
  }

  private Trial builtOrSkipped(Trial peer) throws IOException {
    try {
      if (!bench.toolchains().broken().contains(peer.implementation().program())) {
        bench.build(Trial.programsOf(List.of(peer)));
        return peer;
      }
    } catch (Failure failure) {
      System.err.println(failure.getMessage());
    }
    return peer.skipped("its build failed");
  }

  private Flame record(Trial trial, Referee referee, Path out)
      throws IOException, InterruptedException {
    Profiler profiler = isNative(trial) ? perf : jvm;
    try (Scratch scratch = Scratch.in(bench.home())) {
      Run run = referee.playAlone(trial, profiler.recordInto(scratch.path()));
      runs.add(run);
      if (run.status() != Status.OK) {
        return Flame.none(run.cell(), trial.label(), run.status(), String.valueOf(run.reason()));
      }
      Reading reading = Objects.requireNonNull(run.reading());
      long[] timed = Objects.requireNonNull(reading.timedMs(), "the result has no timed_ms");
      Stacks stacks = profiler.read(scratch.path(), Window.ofTimedPasses(timed));
      if (stacks.total() == 0) {
        String reason = "the timed passes have no " + jvm.event() + " samples";
        return Flame.none(run.cell(), trial.label(), Status.ERROR, reason);
      }
      String file = trial.label().replaceAll("[^\\p{L}\\p{N}+]+", "-") + ".html";
      stacks.draw(trial.label() + ": " + jvm.event().widthMeans, out.resolve(file));
      return new Flame(run.cell(), trial.label(), Status.OK, "", file, stacks.hottest(HOT_FRAMES));
    }
  }

  private Optional<String> nativeObstacle() throws IOException {
    if (jvm.event() != Event.CPU) {
      return Optional.of("native peers are profiled with --event cpu only");
    }
    try (Scratch scratch = Scratch.in(bench.home())) {
      return perf.remedy(scratch.path());
    }
  }

  private static boolean isNative(Trial trial) {
    return trial.implementation().program() instanceof Program.Peer;
  }

  /** The same trial on a build whose stacks perf can walk, or skipped if perf cannot run. */
  private static Trial forPerf(Trial trial, Optional<String> obstacle) {
    Program.Peer peer = (Program.Peer) trial.implementation().program();
    return new Trial(
        trial.workload(),
        trial.implementation().runBy(peer.alsoBuiltWith("frame-pointers")),
        trial.work(),
        trial.told(),
        trial.threads(),
        trial.cpus(),
        trial.warmupPasses(),
        trial.pace(),
        trial.demand(),
        trial.mostThreads(),
        trial.looks(),
        trial.skipReason().or(() -> obstacle));
  }
}
