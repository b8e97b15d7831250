package lib.jmh.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.harness.Instrument.Schedule;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What a benchmark's annotations say, with JMH's defaults for the rest. */
record Entry(BenchmarkListEntry listed) {
  /** An unbroken run has as many of its iterations as fill these times, and at least one. */
  private static final long WARMUP_MILLIS = 3000;

  private static final long TIMED_MILLIS = 2000;

  static List<Entry> all() {
    var silent = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
    return BenchmarkList.defaultList().getAll(silent, List.of()).stream()
        .flatMap(
            listed ->
                Stream.of(Mode.values())
                    .filter(mode -> mode != Mode.All)
                    .filter(mode -> listed.getMode() == mode || listed.getMode() == Mode.All)
                    .map(listed::cloneWith))
        .map(Entry::new)
        .toList();
  }

  String id() {
    return Benchmark.idOf(listed.getUsername(), listed.getMode().shortLabel());
  }

  Map<String, List<String>> params() {
    Map<String, List<String>> params = new TreeMap<>();
    listed.getParams().orElse(Map.of()).forEach((name, all) -> params.put(name, List.of(all)));
    return params;
  }

  /** JMH would spend a second on counting the CPUs for {@code Threads.MAX}. */
  int threads() {
    int threads = listed.getThreads().orElse(Defaults.THREADS);
    return threads == Threads.MAX ? Runtime.getRuntime().availableProcessors() : threads;
  }

  /** Present if iterations of a turn's length would measure something else. */
  Optional<Schedule> ownSchedule() {
    if (listed.getMode() == Mode.SingleShotTime) {
      return Optional.of(
          new Schedule(
              listed.getWarmupIterations().orElse(Defaults.WARMUP_ITERATIONS_SINGLESHOT),
              listed
                  .getMeasurementIterations()
                  .orElse(Defaults.MEASUREMENT_ITERATIONS_SINGLESHOT)));
    }
    int inGroup = Arrays.stream(listed.getThreadGroups()).sum();
    // Threads that share a CPU start and stop milliseconds apart. One with a timeout may hang at
    // the end of each iteration.
    boolean sliceable =
        Math.ceilDiv(threads(), inGroup) * inGroup <= Runtime.getRuntime().availableProcessors()
            && !listed.getTimeout().hasValue()
            && !Fixtures.anyForEachIteration(listed);
    if (sliceable) {
      return Optional.empty();
    }
    int warmups = listed.getWarmupIterations().orElse(Defaults.WARMUP_ITERATIONS);
    int timed = listed.getMeasurementIterations().orElse(Defaults.MEASUREMENT_ITERATIONS);
    return Optional.of(
        new Schedule(
            (int) Math.min(warmups, Math.ceilDiv(WARMUP_MILLIS, warmupMillis())),
            (int) Math.min(timed, Math.ceilDiv(TIMED_MILLIS, timedMillis()))));
  }

  Benchmark describe() throws IOException {
    List<String> options = new ArrayList<>(listed.getJvmArgsPrepend().orElse(List.of()));
    options.addAll(listed.getJvmArgs().orElse(List.of()));
    options.addAll(listed.getJvmArgsAppend().orElse(List.of()));
    CompilerHints.addCompilerHints(options);
    // JMH deletes its file of hints when this process ends.
    StringBuilder hints = new StringBuilder();
    for (String file : CompilerHints.getCompileCommandFiles(options)) {
      hints.append(Files.readString(Path.of(file)));
    }
    options.removeIf(option -> option.startsWith(Benchmark.HINTS_FLAG));
    long ownMillis =
        ownSchedule()
            .filter(any -> listed.getMode() != Mode.SingleShotTime)
            .map(own -> own.warmups() * warmupMillis() + own.timed() * timedMillis())
            .orElse(0L);
    return new Benchmark(
        listed.getUsername(),
        listed.getMode().shortLabel(),
        params(),
        ownMillis,
        options,
        hints.toString());
  }

  private long warmupMillis() {
    return millisOf(listed.getWarmupTime().orElse(Defaults.WARMUP_TIME));
  }

  private long timedMillis() {
    return millisOf(listed.getMeasurementTime().orElse(Defaults.MEASUREMENT_TIME));
  }

  private static long millisOf(TimeValue time) {
    return Math.max(1, time.convertTo(MILLISECONDS));
  }
}
