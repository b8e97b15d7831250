package lib.flame;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import lib.results.Cell;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Bench;
import lib.runner.build.Builds;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.Program;
import lib.runner.launch.Extras;
import lib.runner.launch.Launcher;
import lib.runner.launch.MatchRunner;
import lib.runner.plan.Pace;
import lib.runner.plan.Trial;

/** Makes one checked run of each trial under a profiler, and draws its timed passes. */
final class Recorder {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int HOT_FRAMES = 3;

  /** Less would give too few samples. */
  private static final int LEAST_MEASURE_MS = 1000;

  /**
   * If set-up takes most of the time, the run is repeated up to this many times longer, to get
   * enough samples.
   */
  private static final int MOST_STRETCH = 10;

  final List<Flame> flames = new ArrayList<>();
  final List<Run> runs = new ArrayList<>();

  private final Map<Cell, Profiled> profiles = new LinkedHashMap<>();
  private final Bench bench;
  private final JvmProfiler jvm;
  private final Perf perf = new Perf();

  /** {@code ops} are those of all the timed passes. */
  private record Profiled(Trial trial, Stacks stacks, double ops) {}

  Recorder(Bench bench, JvmProfiler jvm) {
    this.bench = bench;
    this.jvm = jvm;
  }

  /** Programs run in {@code folder}. */
  void record(List<Trial> trials, Path folder, Path out) throws IOException, InterruptedException {
    Optional<String> noNative =
        trials.stream().anyMatch(Recorder::isNative) ? nativeObstacle() : Optional.empty();
    List<Trial> wanted =
        trials.stream().map(trial -> isNative(trial) ? forPerf(trial, noNative) : trial).toList();
    Builds builds = bench.buildWhatCan(Trial.programsOf(wanted));
    List<Trial> ready =
        wanted.stream()
            .map(
                trial ->
                    builds.failures().containsKey(trial.implementation().program())
                        ? trial.skipped("its build failed")
                        : trial)
            .toList();
    Launcher launcher = new Launcher(bench.home(), bench.host(), builds, TIMEOUT, folder);
    MatchRunner matches = new MatchRunner(launcher, "profiled", List.of());
    for (Trial trial : ready) {
      System.err.printf("%d/%d: %s%n", flames.size() + 1, ready.size(), trial.label());
      Pace pace = trial.pace().timedFor(Math.max(trial.pace().measureMs(), LEAST_MEASURE_MS));
      flames.add(record(trial.paced(pace), true, matches, out));
    }
  }

  private Flame record(Trial trial, boolean mayStretch, MatchRunner matches, Path out)
      throws IOException, InterruptedException {
    Profiler profiler = isNative(trial) ? perf : jvm;
    try (Scratch scratch = Scratch.in(bench.home())) {
      Path spans = scratch.path().resolve("spans");
      Run run = matches.playAlone(trial, askingFor(spans, profiler.recordInto(scratch.path())));
      if (run.status() != Status.OK) {
        runs.add(run);
        return Flame.none(run.cell(), trial.label(), run.status(), String.valueOf(run.reason()));
      }
      TimedSpans timed = timedSpansOf(spans, Objects.requireNonNull(run.reading()));
      int wanted = (int) Math.min(MOST_STRETCH, 1 / timed.share());
      if (mayStretch && wanted > 1 && !Objects.equals(run.passes(), 1)) {
        return record(
            trial.paced(trial.pace().timedFor(wanted * trial.pace().measureMs())),
            false,
            matches,
            out);
      }
      runs.add(run);
      Stacks stacks = profiler.read(scratch.path(), timed);
      if (stacks.total() == 0) {
        String reason = "the timed passes have no " + jvm.event() + " samples";
        return Flame.none(run.cell(), trial.label(), Status.ERROR, reason);
      }
      long ops = Objects.requireNonNull(Objects.requireNonNull(run.reading()).ops());
      profiles.put(
          trial.cell(),
          new Profiled(trial, stacks, (double) ops * Objects.requireNonNull(run.passes())));
      return draw(run.cell(), trial.label(), stacks, out);
    }
  }

  /** A graph for each profile of the one implementation that has a like one of the other. */
  List<Flame> differences(String first, String second, Path out) throws IOException {
    List<Flame> drawn = new ArrayList<>();
    for (Profiled after : profiles.values()) {
      Cell cell = after.trial.cell();
      Profiled before = profiles.get(cell.on(first));
      if (cell.impl().equals(second) && before != null) {
        String label = after.trial.labelOn("diff " + second + " beyond " + first);
        Stacks more = after.stacks.beyond(before.stacks, after.ops, before.ops);
        drawn.add(
            more.total() == 0
                ? Flame.none(cell.on(""), label, Status.SKIPPED, "it spends no more on any stack")
                : draw(cell.on(""), label, more, out));
      }
    }
    return drawn;
  }

  private Flame draw(Cell cell, String label, Stacks stacks, Path out) throws IOException {
    String file = label.replaceAll("[^\\p{L}\\p{N}+]+", "-") + ".html";
    stacks.draw(label + ": " + jvm.event().widthMeans, out.resolve(file));
    List<Stacks.Hot> hottest =
        jvm.event() == Event.ALLOC
            ? stacks.hottestAllocations(HOT_FRAMES)
            : stacks.hottest(HOT_FRAMES);
    return new Flame(cell, label, Status.OK, "", file, hottest);
  }

  private static Extras askingFor(Path spans, Extras extras) {
    List<String> wrapper = new ArrayList<>(extras.wrapper());
    // A shell, because env would take a command with '=' in its path for a variable.
    wrapper.addAll(0, List.of("bash", "-c", "HANDOFF_SPANS=$0 exec \"$@\"", spans.toString()));
    return new Extras(wrapper, extras.jvmOptions(), extras.arguments());
  }

  /** Uses the spans file. A program with its own harness may report only {@code timed_ms}. */
  private static TimedSpans timedSpansOf(Path spans, Reading reading) throws IOException {
    if (Files.exists(spans)) {
      return TimedSpans.ofSpans(Files.readAllLines(spans, StandardCharsets.ISO_8859_1));
    }
    long[] timedMs = reading.timedMs();
    return timedMs != null && timedMs.length == 2
        ? TimedSpans.ofTimedPasses(timedMs)
        : TimedSpans.ofSpans(List.of());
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
    Trial rebuilt = trial.runBy(peer.alsoBuiltWith("frame-pointers"));
    return trial.skipReason().or(() -> obstacle).map(rebuilt::skipped).orElse(rebuilt);
  }
}
