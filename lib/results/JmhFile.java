//SOURCES ../jmh/driver/Score.java

package lib.results;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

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
import java.util.function.UnaryOperator;
import lib.jmh.driver.Score;

/** Reads the JSON that JMH writes with {@code -rf json}. A fork is a run. */
public final class JmhFile {
  /** The name of the implementation, and of the family, of any JMH benchmark. */
  public static final String NAME = "jmh";

  /** The {@code jmhVersion} in our own {@code jmh.json}, to show that JMH did not measure it. */
  public static final String OUR_VERSION = "Handoff";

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

  /**
   * The case's name for each {@code package.Class.method:mode}. It is {@code Class.method}, with
   * the mode or the package only where it takes that to tell two apart.
   */
  public static Map<String, String> namesOf(List<String> ids) {
    UnaryOperator<String> method = id -> id.replaceFirst(":[^:]*$", "");
    UnaryOperator<String> brief = id -> id.replaceFirst("^.*\\.(?=[^.]*\\.[^.]*$)", "");
    List<String> distinct = ids.stream().distinct().toList();
    Map<String, Long> modes = distinct.stream().collect(groupingBy(method, counting()));
    Map<String, Long> namesakes = modes.keySet().stream().collect(groupingBy(brief, counting()));
    Map<String, String> names = new HashMap<>();
    for (String id : distinct) {
      String name = modes.getOrDefault(method.apply(id), 0L) > 1 ? id : method.apply(id);
      boolean unique = namesakes.getOrDefault(brief.apply(method.apply(id)), 0L) == 1;
      names.put(id, unique ? brief.apply(name) : name);
    }
    return names;
  }

  static ResultSet read(Path file) throws IOException {
    try {
      JsonNode all = Format.JSON.readTree(file.toFile());
      Map<String, String> names = namesOf(all.valueStream().map(JmhFile::idOf).toList());
      List<Run> runs = new ArrayList<>();
      for (JsonNode benchmark : all) {
        runs.addAll(runsOf(benchmark, names.getOrDefault(idOf(benchmark), "")));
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

  private static String idOf(JsonNode benchmark) {
    if (!benchmark.path("benchmark").isTextual() || !benchmark.has("primaryMetric")) {
      throw new BadInput("it is a list, but not of JMH's results");
    }
    return benchmark.path("benchmark").asText() + ":" + benchmark.path("mode").asText();
  }

  private static List<Run> runsOf(JsonNode benchmark, String name) {
    JsonNode metric = benchmark.path("primaryMetric");
    List<Double> scores =
        metric.has("rawDataHistogram")
            ? metric.path("rawDataHistogram").valueStream().map(JmhFile::meanOfSamples).toList()
            : metric.path("rawData").valueStream().map(JmhFile::meanOfIterations).toList();
    String unit = metric.path("scoreUnit").asText();
    if (scores.isEmpty()) {
      throw new BadInput(name + " has no rawData, which tells its forks apart");
    } else if (Double.isNaN(Score.perSecond(1, unit, 1))) {
      throw new BadInput(name + " has the unit '" + unit + "', which is none of JMH's");
    }
    int threads = benchmark.path("threads").asInt(1);
    // Our times are those of all threads together.
    boolean ours = benchmark.path("jmhVersion").asText().equals(OUR_VERSION);
    List<Run> runs = new ArrayList<>();
    for (double score : scores) {
      ObjectNode line = Format.JSON.createObjectNode().put("workload", name).put("impl", NAME);
      line.put("size", 1).put("threads", threads).put("round", runs.size() + 1);
      benchmark.optional("params").ifPresent(params -> line.set("params", params));
      double nanos = 1e9 / Score.perSecond(score, unit, ours ? 1 : threads);
      if (nanos > 0 && Double.isFinite(nanos)) {
        line.put("status", "ok").put("ops", 1).put("wall_ns", nanos);
        benchmark
            .optional("jdkVersion")
            .ifPresent(jdk -> line.put("runtime", (ours ? "" : "java ") + jdk.asText()));
      } else {
        line.put("status", "error").put("reason", "its score is " + score);
      }
      runs.add(Binding.bind(line, Run.class));
    }
    return runs;
  }

  private static double meanOfIterations(JsonNode fork) {
    return fork.valueStream()
        .mapToDouble(score -> score.asDouble(Double.NaN))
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
