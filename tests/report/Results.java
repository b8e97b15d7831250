package tests.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import lib.report.Export;
import lib.report.Reports;
import lib.report.compare.Gate;
import lib.report.write.Summary;
import lib.results.Cell;
import lib.results.Code;
import lib.results.Figure;
import lib.results.Format;
import lib.results.Group;
import lib.results.Latency;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Tier;
import lib.results.Wait;
import lib.results.Wording;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import tests.support.Csv;

/** Makes up a result folder, and reads back its reports. */
final class Results {
  static final int REPS = 6;

  private static final List<Meta.CaseInfo> CASES =
      List.of(
          info("spsc", Group.SINGLE_RECEIVER, Figure.RATE, Map.of("work", "0")),
          info("select", Group.SINGLE_RECEIVER, Figure.RATE, Map.of()),
          info("pingpong", Group.SINGLE_RECEIVER, Figure.RATE, Map.of()),
          handingOff("handshake", 2),
          handingOff("exchanger", 1),
          info("idle", Group.TASKS, Figure.BYTES_PER_TASK, Map.of()),
          info("fib", Group.FORK_JOIN, Figure.RATE, Map.of()),
          info("service", Group.WAITING, Figure.LATENCY, Map.of()),
          info("monitor", Group.OTHER, Figure.LATENCY, Map.of()),
          info("openloop", Group.WAITING, Figure.LATENCY, Map.of()));
  private static final List<Meta.ImplInfo> IMPLS =
      List.of(
          new Meta.ImplInfo("sequential", Tier.BASELINE, "java", null),
          new Meta.ImplInfo("platform", Tier.STOCK, "java", null),
          new Meta.ImplInfo("virtual", Tier.STOCK, "java", null),
          new Meta.ImplInfo(
              "virtual+zgc",
              Tier.STOCK,
              "java",
              new Meta.Variant("virtual", "variant", "-XX:+UseZGC -Dx=<b>", false)),
          new Meta.ImplInfo("fibers", Tier.TUNED, "java", null),
          new Meta.ImplInfo("go", Tier.STOCK, "go", null),
          new Meta.ImplInfo("go+batch", Tier.TUNED, "go", null),
          new Meta.ImplInfo("go-tuned", Tier.TUNED, "go", null),
          new Meta.ImplInfo("jox", Tier.LIBRARY, "java", null));

  final Path folder;
  final Set<Cell> planned = new LinkedHashSet<>();
  final List<Meta.CaseInfo> cases = new ArrayList<>(CASES);
  final List<String> warnings = new ArrayList<>();
  final List<Wait> waits = new ArrayList<>();
  final List<Meta.ImplInfo> impls = new ArrayList<>(IMPLS);
  final List<Meta.Grown> grown = new ArrayList<>();
  final Map<String, List<String>> offered = new HashMap<>();
  Code code = Code.UNKNOWN;
  int warmup = 1;
  String profile = "quick";
  String cpuModel = "Test CPU";
  Meta.@Nullable Shard shard;
  boolean complete = true;
  boolean pinned = true;
  private final List<String> lines = new ArrayList<>();

  Results(Path folder) {
    this.folder = folder;
  }

  private static Meta.CaseInfo info(
      String name, Group group, Figure figure, Map<String, String> params) {
    return new Meta.CaseInfo(
        name,
        name,
        "what " + name + " measures",
        group,
        figure,
        params,
        null,
        List.of(),
        Map.of(),
        null,
        Map.of(),
        Wording.NONE);
  }

  /** Adds a case with its definition's words and parameters, in place of any of its name. */
  Results word(String name, Figure figure, Map<String, String> params, Wording words) {
    cases.removeIf(one -> one.name().equals(name));
    cases.add(
        new Meta.CaseInfo(
            name,
            name,
            "",
            Group.SINGLE_RECEIVER,
            figure,
            params,
            null,
            List.of(),
            Map.of("blocking", "yes"),
            false,
            Map.of(),
            words));
    return this;
  }

  /** Gives a run so many busy cores. */
  static Consumer<ObjectNode> cores(double busy) {
    return line ->
        line.put("cpu_user_s", busy * line.get("wall_ns").asDouble() / 1e9).put("cpu_sys_s", 0);
  }

  /** Adds a case of a family that has metrics of its own. */
  void declare(String name, Group group, Figure figure, Metric... metrics) {
    cases.add(
        new Meta.CaseInfo(
            name,
            name,
            "",
            group,
            figure,
            Map.of(),
            null,
            List.of(metrics),
            Map.of(),
            false,
            Map.of(),
            Wording.NONE));
  }

  static Consumer<ObjectNode> metric(String name, double value) {
    return line -> line.withObjectProperty("metrics").put(name, value);
  }

  /** Gives a run a histogram with {@code count} latencies of one value. */
  static Consumer<ObjectNode> latencies(long nanoseconds, long count) {
    var histogram = new Histogram(3);
    histogram.recordValueWithCount(nanoseconds, count);
    ObjectNode fields = Format.JSON.valueToTree(Latency.of(histogram));
    return line -> line.setAll(fields);
  }

  private static Meta.CaseInfo handingOff(String name, int times) {
    return new Meta.CaseInfo(
        name,
        name,
        "",
        Group.SINGLE_RECEIVER,
        Figure.RATE,
        Map.of(),
        times,
        List.of(),
        Map.of(),
        null,
        Map.of(),
        Wording.NONE);
  }

  static Cell cell(String workload, String impl) {
    return new Cell(workload, impl, 1_000_000, 2, Map.of());
  }

  Results runs(Cell cell, double millionsPerSecond) {
    return runs(cell, millionsPerSecond, line -> {});
  }

  /** A cell's runs: four at the rate, one 1% slower and one 1% faster. */
  Results runs(Cell cell, double millionsPerSecond, Consumer<ObjectNode> change) {
    for (double factor : new double[] {0.99, 1.01, 1, 1, 1, 1}) {
      run(cell, millionsPerSecond * factor, change);
    }
    return this;
  }

  Results run(Cell cell, double millionsPerSecond, Consumer<ObjectNode> change) {
    planned.add(cell);
    ObjectNode line = Format.JSON.valueToTree(cell);
    line.put("format", 1).put("set_id", id()).put("round", lines.size() + 1).put("status", "ok");
    line.put("ops", cell.size()).put("wall_ns", (double) cell.size() * 1000 / millionsPerSecond);
    change.accept(line);
    lines.add(line.toString());
    return this;
  }

  /** One run at each rate, outside any match. */
  Results runsAt(Cell cell, double... millionsPerSecond) {
    DoubleStream.of(millionsPerSecond).forEach(rate -> run(cell, rate, _ -> {}));
    return this;
  }

  /** One run in each of matches 1, 2 and so on. */
  void inMatches(Cell cell, double... millionsPerSecond) {
    for (int round = 1; round <= millionsPerSecond.length; round++) {
      int match = round;
      run(cell, millionsPerSecond[round - 1], line -> line.put("round", match).put("match", match));
    }
  }

  Results fault(Cell cell, String status, String reason) {
    return run(cell, 1, line -> line.put("status", status).put("reason", reason));
  }

  Path save() throws IOException {
    var plan =
        new Meta.Plan(
            profile,
            1,
            REPS,
            warmup,
            List.of(0, 1),
            cases,
            impls.stream()
                .filter(one -> planned.stream().anyMatch(cell -> cell.impl().equals(one.name())))
                .toList(),
            List.copyOf(planned),
            null,
            null,
            null,
            null,
            grown,
            false,
            offered,
            shard,
            null,
            code);
    var machine = new Meta.Machine(cpuModel, 2, 2, 1 << 20, "Linux", "amd64", pinned, 25.0);
    var meta =
        new Meta(
            1,
            id(),
            "2026-01-02T03:04:05Z",
            complete,
            lines.size(),
            plan,
            machine,
            Map.of(),
            warnings,
            List.of("a note"),
            waits);
    Files.createDirectories(folder);
    Format.JSON.writeValue(folder.resolve(Format.META).toFile(), meta);
    Files.write(folder.resolve(Format.RAW), lines);
    return folder;
  }

  Written report() throws IOException {
    return report(List.of(save()), folder);
  }

  static Written report(List<Path> sources, Path out) throws IOException {
    return read(Reports.write(sources, out), out);
  }

  /** Rebuilds the reports of stored results with a gate at 5%. */
  static Written gatedReport(Path source, Path out) throws IOException {
    var comparing =
        new Reports.Comparing(Optional.empty(), Optional.of(5.0), false, Optional.empty());
    return read(Reports.write(List.of(source), comparing, Set.of(), out), out);
  }

  Written against(Results baseline) throws IOException {
    Optional<Path> old = Optional.of(baseline.save());
    return write(new Reports.Comparing(old, Optional.empty(), false, Optional.empty()), Set.of());
  }

  Written against(String rival) throws IOException {
    return write(Reports.Comparing.against(Optional.of(rival)), Set.of());
  }

  /** With a gate at 5% and every export. */
  Written gated(Optional<Results> baseline, boolean failOnUnclear) throws IOException {
    Optional<Path> old =
        baseline.isPresent() ? Optional.of(baseline.get().save()) : Optional.empty();
    var comparing = new Reports.Comparing(old, Optional.of(5.0), failOnUnclear, Optional.empty());
    return write(comparing, Set.of(Export.values()));
  }

  private Written write(Reports.Comparing comparing, Set<Export> exports) throws IOException {
    return read(Reports.write(List.of(save()), comparing, exports, folder), folder);
  }

  private static Written read(Reports.Written written, Path out) throws IOException {
    Path comparison = out.resolve(Reports.COMPARISON);
    return new Written(
        written.headline(),
        Files.readString(out.resolve(Reports.CSV)),
        Files.readString(out.resolve(Reports.MARKDOWN))
            .replaceAll("\\[([^\\[\\]]*)]\\(details.md#[^)]*\\)", "$1"),
        Files.readString(out.resolve(Summary.DETAILS)),
        Files.readString(out.resolve(Reports.PAGE)),
        Files.exists(comparison) ? Files.readString(comparison) : "",
        written.gate());
  }

  private String id() {
    return "id-" + folder.getFileName();
  }

  /** {@code markdown} is without its links to the details. */
  record Written(
      String terminal,
      String csv,
      String markdown,
      String details,
      String html,
      String comparison,
      Gate gate) {
    /** One column of the CSV file, as {@code impl=value}. */
    List<String> column(String name) {
      return column(csv, name);
    }

    List<String> compared(String name) {
      return column(comparison, name);
    }

    private static List<String> column(String csv, String name) {
      return Csv.rows(csv).stream()
          .map(row -> row.getString("impl") + "=" + row.getString(name))
          .toList();
    }

    /** The items of the summary that begin in bold. */
    List<String> findings() {
      return markdown
          .lines()
          .filter(line -> line.startsWith("- **"))
          .map(line -> line.substring(2).replace("**", ""))
          .toList();
    }

    /** The reports for people, without the page's scripts. */
    List<String> prose() {
      return List.of(
          terminal.replace("\n  ", " "), markdown, html.substring(0, html.indexOf("<script")));
    }
  }
}
