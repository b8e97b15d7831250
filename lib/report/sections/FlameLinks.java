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
import lib.report.model.CellRuns;
import lib.results.Cell;
import lib.results.Graph;

/** The flame graphs that the result folders know of, as links from the reports' folder. */
public final class FlameLinks {
  private final Map<Key, List<Link>> links = new HashMap<>();

  /** The address is relative and percent-encoded, so it is safe in HTML and Markdown. */
  public record Link(String event, String address) {}

  private record Key(String setId, Cell cell) {}

  public FlameLinks(List<Path> sources, Path out) throws IOException {
    for (Path source : sources) {
      Path folder = Files.isDirectory(source) ? source : source.resolveSibling(".");
      for (Graph graph : Graph.read(folder)) {
        Path file = folder.resolve(graph.file());
        if (Files.isRegularFile(file)) {
          links
              .computeIfAbsent(new Key(graph.setId(), graph.cell()), first -> new ArrayList<>())
              .add(
                  new Link(graph.event(), address(out.toRealPath().relativize(file.toRealPath()))));
        }
      }
    }
  }

  public List<Link> of(CellRuns cell) {
    return links.getOrDefault(
        new Key(cell.contender().set().results().id(), cell.cell()), List.of());
  }

  private static String address(Path relative) throws IOException {
    try {
      String encoded = new URI(null, null, "./" + relative, null).toASCIIString();
      return encoded.replace("(", "%28").replace(")", "%29");
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
