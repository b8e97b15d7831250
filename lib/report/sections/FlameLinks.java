package lib.report.sections;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lib.report.model.CellRuns;
import lib.results.Cell;
import lib.results.Graph;
import lib.results.ResultSets;

/** Links from the reports' folder to the flame graphs that are recorded in the result folders. */
public final class FlameLinks {
  private final Map<Key, List<Link>> links = new HashMap<>();

  private final Map<String, Link> indexes = new TreeMap<>();

  /** The address is relative and percent-encoded, so it is safe in HTML and Markdown. */
  public record Link(String event, String address) {}

  private record Key(String setId, Cell cell) {}

  public FlameLinks(List<Path> sources, Path out) throws IOException {
    List<Path> all = new ArrayList<>(sources);
    for (Path source : sources) {
      all.addAll(ResultSets.foldersIn(source));
    }
    for (Path source : all) {
      Path folder = Files.isDirectory(source) ? source : source.resolveSibling(".");
      for (Graph graph : Graph.read(folder)) {
        Path file = folder.resolve(graph.file());
        Path index = file.resolveSibling("index.html");
        if (Files.isRegularFile(index)) {
          String address = address(out.toRealPath().relativize(index.toRealPath()));
          indexes.put(address, new Link(graph.event(), address));
        }
        if (Files.isRegularFile(file)) {
          links
              .computeIfAbsent(new Key(graph.setId(), graph.cell()), first -> new ArrayList<>())
              .add(
                  new Link(graph.event(), address(out.toRealPath().relativize(file.toRealPath()))));
        }
      }
    }
  }

  /** The pages that list the graphs with their hottest frames. */
  public List<Link> indexes() {
    return List.copyOf(indexes.values());
  }

  public List<Link> of(CellRuns cell) {
    return links.getOrDefault(
        new Key(cell.set().results().idOf(cell.stored()), cell.stored()), List.of());
  }

  /** A relative path as a link. */
  public static String address(Path relative) throws IOException {
    try {
      String encoded = new URI(null, null, "./" + relative, null).toASCIIString();
      return encoded.replace("(", "%28").replace(")", "%29");
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
