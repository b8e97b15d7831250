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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.harness.LockWatch;
import one.convert.Arguments;
import one.convert.FlameGraph;
import org.apache.commons.text.StringEscapeUtils;

/** A profile: the weight of each stack, whose frames go from the root and are joined by ';'. */
public final class Stacks {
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

  /** What this has beyond the other, for each operation, in the weight of this one's operations. */
  public Stacks beyond(Stacks other, double ops, double otherOps) {
    Map<String, Long> others = other.withoutKinds();
    Stacks more = new Stacks();
    withoutKinds()
        .forEach(
            (stack, weight) ->
                more.weights.put(
                    stack, Math.round(weight - others.getOrDefault(stack, 0L) * ops / otherOps)));
    more.weights.values().removeIf(weight -> weight <= 0);
    return more;
  }

  /** Without the viewer's marks, such as {@code _[i]} for inlined, which differ from run to run. */
  private Map<String, Long> withoutKinds() {
    Map<String, Long> plain = new HashMap<>();
    weights.forEach(
        (stack, weight) -> plain.merge(stack.replaceAll("_\\[.](?=;|$)", ""), weight, Long::sum));
    return plain;
  }

  public List<Hot> hottest(int count) {
    return hottest(count, List::getLast);
  }

  /** The innermost frame of an allocation is its type, which says little without its call site. */
  public List<Hot> hottestAllocations(int count) {
    return hottest(
        count,
        frames -> {
          List<String> callers = frames.subList(0, frames.size() - 1).reversed();
          Stream<String> own =
              callers.stream().filter(frame -> !frame.matches(LockWatch.OF_THE_JDK));
          return frames.getLast()
              + Stream.concat(own, callers.stream())
                  .findFirst()
                  .map(site -> " in " + site)
                  .orElse("");
        });
  }

  private List<Hot> hottest(int count, Function<List<String>, String> naming) {
    Map<String, Long> byLeaf = new HashMap<>();
    withoutKinds()
        .forEach(
            (stack, weight) ->
                byLeaf.merge(naming.apply(List.of(stack.split(";", -1))), weight, Long::sum));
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
    // With the root at the bottom, a page of deep stacks would open on their thin tips.
    arguments.inverted = true;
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
