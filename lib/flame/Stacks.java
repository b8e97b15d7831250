package lib.flame;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import one.convert.Arguments;
import one.convert.FlameGraph;
import org.apache.commons.text.StringEscapeUtils;

/** A profile: the weight of each stack, whose frames go from the root and are joined by ';'. */
public final class Stacks {
  /** The viewer's mark for a frame's kind, such as {@code _[j]} for compiled Java. */
  private static final String KIND = "_\\[.]$";

  private final Map<String, Long> weights = new HashMap<>();

  /** A frame, and the share of the profile in which it is the innermost. */
  public record Hot(String frame, double percent) {}

  /** Reads lines of {@code root;caller;leaf weight}. */
  public static Stacks parse(List<String> collapsed) {
    Stacks stacks = new Stacks();
    for (String line : collapsed) {
      int space = line.lastIndexOf(' ');
      if (space > 0) {
        stacks.weights.merge(
            line.substring(0, space), Long.valueOf(line.substring(space + 1)), Long::sum);
      }
    }
    return stacks;
  }

  void add(List<String> frames) {
    String stack = frames.stream().map(f -> f.replace(';', ',')).collect(Collectors.joining(";"));
    weights.merge(stack, 1L, Long::sum);
  }

  public long total() {
    return weights.values().stream().mapToLong(Long::longValue).sum();
  }

  public List<Hot> hottest(int count) {
    Map<String, Long> byLeaf = new HashMap<>();
    weights.forEach(
        (stack, weight) -> {
          String leaf = stack.substring(stack.lastIndexOf(';') + 1).replaceFirst(KIND, "");
          byLeaf.merge(leaf, weight, Long::sum);
        });
    double total = (double) total();
    return byLeaf.entrySet().stream()
        .map(leaf -> new Hot(leaf.getKey(), 100 * leaf.getValue() / total))
        .sorted(Comparator.comparingDouble(Hot::percent).reversed().thenComparing(Hot::frame))
        .limit(count)
        .toList();
  }

  /** Writes a zoomable page that needs no network. */
  public void draw(String title, Path file) throws IOException {
    Arguments arguments = new Arguments();
    // The viewer escapes neither its title nor what would end its script element.
    arguments.title = StringEscapeUtils.escapeHtml4(title);
    StringBuilder collapsed = new StringBuilder();
    weights.forEach(
        (stack, weight) ->
            collapsed
                .append(stack.replaceAll("<(?=[/!])", "< "))
                .append(' ')
                .append(weight)
                .append('\n'));
    FlameGraph graph = new FlameGraph(arguments);
    graph.parseCollapsed(new StringReader(collapsed.toString()));
    var page = new ByteArrayOutputStream();
    graph.dump(page);
    String html = page.toString(StandardCharsets.UTF_8);
    html = insert("<title>" + arguments.title + "</title>\n", "</head>", html);
    html = insert("<a href='index.html'>All flame graphs</a>\n", "<h1>", html);
    Files.writeString(file, html);
  }

  private static String insert(String addition, String before, String html) {
    return new StringBuilder(html).insert(html.indexOf(before), addition).toString();
  }
}
