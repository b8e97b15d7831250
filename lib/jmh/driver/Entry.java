package lib.jmh.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.harness.OwnStretches;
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
  /** By a fork's own options. A large suite has thousands of forks, and few kinds. */
  private static final Map<List<String>, Hinted> HINTED = new HashMap<>();

  private record Hinted(List<String> options, String hints) {}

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
    return listed.getUsername() + ":" + listed.getMode().shortLabel();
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

  private boolean isSingleShot() {
    return listed.getMode() == Mode.SingleShotTime;
  }

  /** Its iterations where it takes no turns. */
  OwnStretches ownStretches() {
    if (isSingleShot()) {
      return new OwnStretches(
          listed.getWarmupIterations().orElse(Defaults.WARMUP_ITERATIONS_SINGLESHOT),
          0,
          listed.getMeasurementIterations().orElse(Defaults.MEASUREMENT_ITERATIONS_SINGLESHOT),
          0);
    }
    return new OwnStretches(
        listed.getWarmupIterations().orElse(Defaults.WARMUP_ITERATIONS),
        millisOf(listed.getWarmupTime().orElse(Defaults.WARMUP_TIME)),
        listed.getMeasurementIterations().orElse(Defaults.MEASUREMENT_ITERATIONS),
        millisOf(listed.getMeasurementTime().orElse(Defaults.MEASUREMENT_TIME)));
  }

  /** This loads none of the benchmark's classes, which may need flags or libraries of their own. */
  Listing describe() throws IOException {
    List<String> options = new ArrayList<>(listed.getJvmArgsPrepend().orElse(List.of()));
    options.addAll(listed.getJvmArgs().orElse(List.of()));
    options.addAll(listed.getJvmArgsAppend().orElse(List.of()));
    Hinted fork = HINTED.get(options);
    if (fork == null) {
      fork = hinted(new ArrayList<>(options));
      HINTED.put(options, fork);
    }
    boolean isRate = listed.getMode() == Mode.Throughput;
    String time = TimeValue.tuToString(listed.getTimeUnit().orElse(Defaults.OUTPUT_TIMEUNIT));
    String target = listed.generatedTarget();

    return new Listing(
        listed.getUsername(),
        listed.getMode().shortLabel(),
        listed.getThreads().orElse(Defaults.THREADS),
        Arrays.stream(listed.getThreadGroups()).boxed().toList(),
        isRate ? "ops/" + time : time + "/op",
        listed.getMeasurementBatchSize().orElse(Defaults.MEASUREMENT_BATCHSIZE),
        params(),
        target.substring(0, target.lastIndexOf('.')),
        // One with a timeout may hang at the end of each iteration.
        isSingleShot() || listed.getTimeout().hasValue(),
        ownStretches(),
        listed.getJvm().orElse(""),
        fork.options,
        fork.hints);
  }

  private static Hinted hinted(List<String> options) throws IOException {
    CompilerHints.addCompilerHints(options);
    // JMH deletes its file of hints when this process ends.
    StringBuilder hints = new StringBuilder();
    for (String file : CompilerHints.getCompileCommandFiles(options)) {
      hints.append(Files.readString(Path.of(file)));
    }
    options.removeIf(option -> option.startsWith(Listing.HINTS_FLAG));
    return new Hinted(options, hints.toString());
  }

  private static long millisOf(TimeValue time) {
    return Math.max(1, time.convertTo(MILLISECONDS));
  }
}
