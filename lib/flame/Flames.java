//DEPS tools.profiler:async-profiler:4.5
//DEPS tools.profiler:jfr-converter:4.5
//SOURCES *.java ../jmh/Jmh.java ../report/Reports.java

package lib.flame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lib.cli.Cli;
import lib.report.ReportFiles;
import lib.report.Reports;
import lib.report.sections.FlameLinks;
import lib.results.BadInput;
import lib.results.Graph;
import lib.results.ResultSet;
import lib.results.Status;

/** Profiles the chosen cells into a folder of graphs with an index. */
public record Flames(Event event, boolean flightRecorder) {
  public Flames {
    if (flightRecorder && event != Event.CPU) {
      throw new BadInput("--jfr samples CPU time only; leave out --event " + event);
    }
  }

  /** Returns the exit code. */
  public int draw(Targets targets, Path out) throws IOException, InterruptedException {
    for (String index : List.of("index.md", "index.html")) {
      if (Files.exists(out.resolve(index))) {
        throw new BadInput(
            out + " already holds flame graphs or another " + index + "; choose another --out");
      }
    }
    Targets.Chosen chosen = targets.choose();
    chosen.notes().forEach(note -> System.err.println("note: " + note));
    Files.createDirectories(out);
    Recorder recorder = new Recorder(chosen.bench(), new JvmProfiler(event, flightRecorder));
    recorder.record(chosen.trials(), chosen.folder(), out);
    List<Flame> flames = new ArrayList<>(recorder.flames);
    flames.addAll(chosen.unplannable());
    flames.sort(Comparator.comparing(Flame::label));

    ResultSet figures =
        chosen.stored().orElse(new ResultSet("", "", null, recorder.runs, List.of()));
    String report =
        targets.results == null
            ? ""
            : FlameLinks.address(
                out.toRealPath()
                    .relativize(
                        ReportFiles.folderFor(folderOf(targets.results)).resolve(Reports.PAGE)));
    List<Flame> differences =
        targets.diff.isEmpty()
            ? List.of()
            : recorder.differences(targets.diff.getFirst(), targets.diff.getLast(), out);
    List<Flame> listed = Stream.concat(differences.stream(), flames.stream()).toList();
    Index.of(about(chosen, !differences.isEmpty()), report, listed, Reports.figures(figures))
        .write(out);
    if (targets.results != null) {
      link(targets.results, figures.id(), flames, out);
    }
    for (Flame flame : flames) {
      if (flame.status() != Status.OK) {
        System.err.println(flame.status() + ": " + flame.label() + ": " + flame.reason());
      }
    }
    long drawn = flames.stream().filter(flame -> flame.status() == Status.OK).count();
    System.out.println(
        "Graphs for " + drawn + " of " + flames.size() + " cells: " + out.resolve("index.html"));
    return drawn == 0 || flames.stream().anyMatch(flame -> flame.status().isFailure())
        ? Cli.FAILED
        : Cli.DONE;
  }

  private List<String> about(Targets.Chosen chosen, boolean hasDifferences) {
    List<String> about = new ArrayList<>();
    about.add("Each graph covers the timed passes of one run.");
    if (hasDifferences) {
      about.add(
          "A diff has what the one spends on a stack beyond the other, for the same operations.");
    }
    about.add("Width is " + event.widthMeans + ", and the hottest frames are the innermost ones.");
    about.add(
        chosen
            .stored()
            .map(set -> "The figures are the medians of " + set.name() + ".")
            .orElse(
                "The figures are of these single runs under the profiler, and not for quoting."));
    if (!flightRecorder && event == Event.CPU) {
      about.add("A virtual thread's stack may be cut where it last yielded: --jfr keeps it whole.");
    }
    return about;
  }

  /** Records the new graphs in the result folder, and rebuilds its reports. */
  private void link(Path results, String setId, List<Flame> flames, Path out) throws IOException {
    Path folder = folderOf(results);
    List<Graph> graphs = new ArrayList<>(Graph.read(folder));
    for (Flame flame : flames) {
      if (flame.status() == Status.OK) {
        String file = folder.relativize(out.toRealPath().resolve(flame.file())).toString();
        graphs.removeIf(old -> old.cell().equals(flame.cell()) && old.event().equals("" + event));
        graphs.add(new Graph(setId, flame.cell(), event.toString(), file));
      }
    }
    Graph.write(folder, graphs);
    Reports.write(List.of(results), ReportFiles.folderFor(folder));
  }

  private static Path folderOf(Path results) throws IOException {
    Path real = results.toRealPath();
    return Files.isDirectory(real) ? real : Objects.requireNonNull(real.getParent());
  }
}
