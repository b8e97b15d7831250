package lib.report.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.results.Better;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Metrics;
import lib.results.Run;

/** {@code benchstat.txt}, in Go's benchmark format: a line for each run. */
public final class Benchstat {
  public static final String PACKAGE = "pkg: handoff";

  private Benchstat() {}

  public static String render(ReportModel model) {
    List<ExportedCell> cells = ExportedCell.allOf(model);
    Set<String> units = new TreeSet<>();
    List<String> lines = new ArrayList<>();
    for (ReportedSet set : model.sets()) {
      if (!set.tag().isEmpty()) {
        lines.add("set: " + set.tag());
      }
      String lastCpu = "";
      for (ExportedCell cell : cells) {
        if (cell.runs().set().equals(set)) {
          Optional<Meta> meta = set.results().metaOf(cell.runs().cell());
          String cpu = meta.map(known -> known.machine().cpuModel()).orElse("unknown");
          if (!cpu.equals(lastCpu)) {
            lines.add("cpu: " + Text.oneLine(cpu));
            lastCpu = cpu;
          }
          cell.runs().samples().forEach(run -> lines.add(line(cell, run)));
          cell.extras().forEach(column -> direction(column).ifPresent(units::add));
        }
      }
    }
    return Stream.of(List.of(PACKAGE), units, lines)
        .flatMap(Collection::stream)
        .collect(joining("\n", "", "\n"));
  }

  private static Optional<String> direction(ExportedCell.Column column) {
    return Optional.ofNullable(column.metric().better())
        .map(better -> better == Better.HIGHER ? "higher" : "lower")
        .map(word -> "Unit " + column.name() + " better=" + word);
  }

  /** The name ends in the thread count, where Go puts GOMAXPROCS. */
  private static String line(ExportedCell exported, Run run) {
    Cell cell = exported.cell();
    StringBuilder line =
        new StringBuilder("BenchmarkHandoff/case=" + ExportedCell.word(cell.workload()));
    line.append("/impl=").append(ExportedCell.word(cell.impl()));
    for (Map.Entry<String, String> param : exported.params().entrySet()) {
      line.append('/').append(ExportedCell.word(param.getKey()));
      line.append('=').append(ExportedCell.word(param.getValue()));
    }
    line.append('-').append(cell.threads());
    line.append(' ').append(Objects.requireNonNullElse(run.passes(), 1));
    line.append(' ').append(ExportedCell.nanosPerOp(run)).append(" ns/op");
    for (ExportedCell.Column column : exported.extras()) {
      double value = Metrics.valueIn(run, column.metric());
      if (Double.isFinite(value)) {
        line.append(' ').append(value).append(' ').append(column.name());
      }
    }
    return line.toString();
  }
}
