package lib.results;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.jmh.driver.ScoreUnit;

/**
 * A figure of a benchmark that gets a verdict: its main score, or that of a member of its group, or
 * the secondary result that {@code --score} names.
 *
 * @param metric where a run has its rate, or empty for the main score
 */
public record Score(Benchmark benchmark, String metric) {
  /** What precedes a counter's name in the metric that has its share of the main score. */
  public static final String SHARE = "share.";

  /** What a pass used cannot be divided among the scores, but for allocation by all its calls. */
  private static final List<String> OF_THE_WHOLE =
      List.of("cpu_user_s", "cpu_sys_s", "gc_ms", "context_switches", "pass_ns", "warmup_ns");

  /** The scores of a benchmark, as far as these runs of it show them. */
  public static List<Score> allOf(Benchmark benchmark, List<Run> runs, Optional<String> chosen) {
    List<Score> secondary =
        runs.stream()
            .flatMap(run -> run.metrics().keySet().stream())
            .distinct()
            .sorted()
            .map(metric -> new Score(benchmark, metric))
            .toList();
    return Stream.of(
            secondary.stream().filter(one -> chosen.equals(Optional.of(one.name()))).toList(),
            secondary.stream().filter(one -> one.metric.startsWith(ScoreUnit.MEMBER)).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of(new Score(benchmark, "")));
  }

  /** The member's or the counter's, or empty. */
  public String name() {
    return metric.substring(metric.indexOf('.') + 1);
  }

  String title() {
    return metric.isEmpty() ? "the main one" : name();
  }

  public boolean isCounter() {
    return metric.startsWith(ScoreUnit.COUNTER) || metric.startsWith(ScoreUnit.EVENT_COUNTER);
  }

  /** JMH's own name for it, given that of its benchmark. */
  public String caseName(String ofBenchmark) {
    return metric.isEmpty() ? ofBenchmark : ofBenchmark + ":" + name();
  }

  /** More of a counter is better in any mode, so it is a throughput. */
  public ScoreUnit unit() {
    ScoreUnit own = new ScoreUnit(benchmark.unit());
    return isCounter() && !own.isThroughput() ? new ScoreUnit("ops/s") : own;
  }

  /** The rate of a run from {@link #in}, in a unit. A time is that of one thread. */
  public double of(Run run, ScoreUnit wanted) {
    boolean ofAllThreads = metric.isEmpty() && !wanted.isThroughput();
    int threads = ofAllThreads ? Math.max(1, benchmark.threadsOn(run.cell().threads())) : 1;
    return wanted.scoreOf(Figure.RATE.in(run) / threads);
  }

  /** The run as one of the named case, with this score as its rate. Empty if it lacks the score. */
  public Optional<Run> in(Run run, String caseName) {
    ObjectNode line = Format.JSON.<ObjectNode>valueToTree(run).put("workload", caseName);
    Map<String, Double> metrics = new TreeMap<>();
    run.metrics()
        .forEach(
            (key, rate) -> {
              Score counter = new Score(benchmark, key);
              if (counter.isCounter()) {
                metrics.put(key, rate);
                if (!isCounter()) {
                  metrics.put(SHARE + counter.name(), rate / Figure.RATE.in(run));
                }
              }
            });
    if (run.status() == Status.OK && !metric.isEmpty()) {
      Double rate = run.metrics().get(metric);
      if (rate == null) {
        return Optional.empty();
      }
      line.remove(OF_THE_WHOLE).put("wall_ns", line.path("ops").asDouble() * 1e9 / rate);
    }
    return Optional.of(Binding.bind(line, Run.class).withMetrics(metrics));
  }
}
