//SOURCES ../jmh/driver/ScoreUnit.java

package lib.results;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.jmh.driver.ScoreUnit;

/** Reads the JSON that JMH writes with {@code -rf json}. A fork is a run. */
public final class JmhFile {

  /** The {@code jmhVersion} in our own {@code jmh.json}, to show that JMH did not measure it. */
  public static final String OUR_VERSION = "Handoff";

  /**
   * The bytes for each operation under {@code -prof gc}. JMH 1.36 and older begin it with a dot.
   */
  private static final List<String> ALLOCATION =
      List.of("gc.alloc.rate.norm", "·gc.alloc.rate.norm");

  private JmhFile() {}

  /** Whether it starts with a list, as a file of lines never does. */
  public static boolean isOne(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (JsonParser parser = Format.JSON.createParser(file.toFile())) {
      return parser.nextToken() == JsonToken.START_ARRAY;
    } catch (JsonProcessingException | CharConversionException noJson) {
      return false;
    }
  }

  static ResultSet read(Path file) throws IOException {
    try {
      JsonNode all = Format.JSON.readTree(file.toFile());
      Map<Benchmark, String> names =
          Benchmark.namesOf(all.valueStream().map(JmhFile::describe).toList());
      List<Run> runs = new ArrayList<>();
      for (JsonNode entry : all) {
        Benchmark benchmark = describe(entry);
        runs.addAll(runsOf(entry, benchmark, Objects.requireNonNull(names.get(benchmark.bare()))));
      }
      if (runs.isEmpty()) {
        throw new BadInput("it holds no benchmarks; JMH leaves out any that failed");
      }
      return new ResultSet(String.valueOf(file.getFileName()), "", null, runs, List.of());
    } catch (JsonProcessingException e) {
      throw new BadInput(file + ": not JSON: " + Binding.problem(e));
    } catch (BadInput e) {
      throw new BadInput(file + ": " + e.getMessage());
    }
  }

  private static Benchmark describe(JsonNode entry) {
    if (!entry.path("benchmark").isTextual() || !entry.has("primaryMetric")) {
      throw new BadInput("it is a list, but not of JMH's results");
    }
    Stream<String> jdk =
        entry.optional("jdkVersion").map(version -> "JDK " + version.asText()).stream();
    return new Benchmark(
        entry.path("benchmark").asText(),
        entry.path("mode").asText(),
        Math.max(1, entry.path("threads").asInt(1)),
        List.of(),
        entry.at("/primaryMetric/scoreUnit").asText(),
        Math.max(1, entry.path("measurementBatchSize").asInt(1)),
        Stream.concat(jdk, entry.path("jvmArgs").valueStream().map(JsonNode::asText)).toList());
  }

  private static List<Run> runsOf(JsonNode entry, Benchmark benchmark, String name) {
    List<Double> scores = forksOf(entry.path("primaryMetric"));
    ScoreUnit unit = new ScoreUnit(benchmark.unit());
    if (scores.isEmpty()) {
      throw new BadInput(name + " has no rawData, which tells its forks apart");
    } else if (Double.isNaN(unit.rateOf(1))) {
      throw new BadInput(name + " has the unit '" + unit.text() + "', which is none of JMH's");
    }
    // Our times are those of all threads together.
    boolean ours = entry.path("jmhVersion").asText().equals(OUR_VERSION);
    int threads = ours || unit.isThroughput() ? 1 : benchmark.threads();
    Map<String, List<Double>> rates = ours ? Map.of() : secondaryRates(entry, benchmark);
    List<Double> bytes =
        ALLOCATION.stream()
            .flatMap(key -> forksOf(entry.path("secondaryMetrics").path(key)).stream())
            .toList();
    List<Run> runs = new ArrayList<>();
    for (double score : scores) {
      int fork = runs.size();
      ObjectNode line =
          Format.JSON.createObjectNode().put("workload", name).put("impl", Benchmark.JMH);
      line.put("size", 1).put("threads", benchmark.threads()).put("round", fork + 1);
      line.set("benchmark", Format.JSON.valueToTree(benchmark));
      entry.optional("params").ifPresent(params -> line.set("params", params));
      double nanos = 1e9 / (unit.rateOf(score) * threads * benchmark.batch());
      if (nanos > 0 && Double.isFinite(nanos)) {
        line.put("status", "ok").put("ops", 1).put("wall_ns", nanos);
        entry
            .optional("jdkVersion")
            .ifPresent(jdk -> line.put("runtime", (ours ? "" : "java ") + jdk.asText()));
        valueOf(bytes, fork).ifPresent(each -> line.put("alloc_bytes", each / benchmark.batch()));
        rates.forEach(
            (key, all) ->
                valueOf(all, fork)
                    .ifPresent(rate -> line.withObjectProperty("metrics").put(key, rate)));
      } else {
        line.put("status", "error").put("reason", "its score is " + score);
      }
      runs.add(Binding.bind(line, Run.class));
    }
    return runs;
  }

  private static Optional<Double> valueOf(List<Double> forks, int fork) {
    return forks.stream().skip(fork).findFirst().filter(Double::isFinite);
  }

  /** The rates of its members and counters in each fork, by their names among a run's metrics. */
  private static Map<String, List<Double>> secondaryRates(JsonNode entry, Benchmark benchmark) {
    Map<String, JsonNode> results = new TreeMap<>();
    entry.path("secondaryMetrics").forEachEntry(results::put);
    // A percentile or a profiler's result has no name that a method or a field could have.
    results.keySet().removeIf(name -> !name.codePoints().allMatch(Character::isJavaIdentifierPart));
    Map<String, Double> first = new HashMap<>();
    results.forEach(
        (name, result) -> {
          if (result.path("scoreUnit").asText().equals(benchmark.unit())) {
            first.put(name, result.at("/rawData/0/0").asDouble());
          }
        });
    Set<String> members =
        JmhMembers.among(
            first,
            entry.at("/primaryMetric/rawData/0/0").asDouble(),
            benchmark.mode(),
            benchmark.threads());
    ScoreUnit unit = new ScoreUnit(benchmark.unit());
    Map<String, List<Double>> rates = new TreeMap<>();
    results.forEach(
        (name, result) -> {
          Stream<Double> forks = forksOf(result).stream();
          if (members.contains(name)) {
            rates.put(
                ScoreUnit.MEMBER + name,
                forks.map(score -> unit.rateOf(score) * benchmark.batch()).toList());
          } else if (first.containsKey(name)) {
            // A time is that of one thread. The file does not say which of a group's have the
            // counter.
            double threads =
                unit.isThroughput()
                    ? 1
                    : (double) benchmark.threads() / Math.max(1, members.size());
            rates.put(
                ScoreUnit.COUNTER + name,
                forks.map(score -> unit.rateOf(score) * threads).toList());
          } else if (result.path("scoreUnit").asText().equals(ScoreUnit.EVENTS)) {
            rates.put(
                ScoreUnit.EVENT_COUNTER + name,
                forks.map(count -> count / secondsOfAnIteration(entry)).toList());
          }
        });
    return rates;
  }

  /** A single shot has no set length, so its events are counted for the shot. */
  private static double secondsOfAnIteration(JsonNode entry) {
    String[] length = entry.path("measurementTime").asText().split(" ", 2);
    return length.length == 2 && length[0].matches("\\d+")
        ? 1 / new ScoreUnit(length[1] + "/op").rateOf(Double.parseDouble(length[0]))
        : 1;
  }

  private static List<Double> forksOf(JsonNode result) {
    return result.has("rawDataHistogram")
        ? result.path("rawDataHistogram").valueStream().map(JmhFile::meanOfSamples).toList()
        : result.path("rawData").valueStream().map(JmhFile::meanOfIterations).toList();
  }

  /** JMH writes the time of a counter that stayed at 0 as "+INF". */
  private static double meanOfIterations(JsonNode fork) {
    return fork.valueStream()
        .mapToDouble(
            score ->
                score.asText().equals("+INF")
                    ? Double.POSITIVE_INFINITY
                    : score.asDouble(Double.NaN))
        .average()
        .orElse(Double.NaN);
  }

  /** Each iteration is a list of {@code [time, count]}. */
  private static double meanOfSamples(JsonNode fork) {
    double sum = 0;
    double count = 0;
    for (JsonNode bin : fork.valueStream().flatMap(JsonNode::valueStream).toList()) {
      sum += bin.path(0).asDouble(Double.NaN) * bin.path(1).asDouble();
      count += bin.path(1).asDouble();
    }
    return sum / count;
  }
}
