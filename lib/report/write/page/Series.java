package lib.report.write.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lib.report.model.Contender;
import lib.report.model.Glossary;
import tech.tablesaw.plotly.components.Symbol;

/**
 * An implementation on the page and in the charts.
 *
 * @param index its position in the report
 * @param shape an index into {@link #SYMBOLS}, and into the shapes of {@code parts.html}
 */
public record Series(int index, Contender contender, String colour, int shape) {
  /** For the JVM, Go, Rust and any other language, then for tuned code, then for the rest. */
  static final List<Symbol> SYMBOLS =
      List.of(
          Symbol.CIRCLE,
          Symbol.SQUARE,
          Symbol.TRIANGLE_UP,
          Symbol.DIAMOND,
          Symbol.STAR,
          Symbol.X,
          Symbol.TRIANGLE_DOWN,
          Symbol.CROSS);

  private static final int TUNED = 4;

  /** Each has a contrast of 3:1 or more on the light and the dark page. The glossary picks one. */
  private static final List<String> COLOURS =
      List.of(
          "#2f7fd6", "#c77700", "#cc5fa0", "#009e73", "#e0452b", "#9a6be0", "#8c8c8c", "#8f8f00",
          "#1f9bb5");

  /** A variant or a user's own script gets a spare colour and a shape that no stock one has. */
  static Map<Contender, Series> allOf(List<Contender> contenders) {
    List<String> spare = new ArrayList<>(COLOURS);
    spare.sort(
        Comparator.comparing(
            colour -> contenders.stream().anyMatch(one -> colour.equals(reservedFor(one)))));
    Map<Contender, Series> all = new LinkedHashMap<>();
    int others = 0;
    for (Contender one : contenders) {
      String colour = reservedFor(one);
      int shape = one.isJvm() ? 0 : Map.of("go", 1, "rust", 2).getOrDefault(one.language(), 3);
      if (colour.isEmpty()) {
        colour = spare.get(others % spare.size());
        shape = TUNED + 1 + others++ % (SYMBOLS.size() - TUNED - 1);
      } else if (one.isTuned()) {
        shape = TUNED;
      }
      all.put(one, new Series(all.size(), one, colour, shape));
    }
    return all;
  }

  private static String reservedFor(Contender one) {
    return Glossary.colour(one.impl())
        .filter(_ -> one.set().index() == 0)
        .map(COLOURS::get)
        .orElse("");
  }

  boolean isDashed() {
    return shape >= TUNED;
  }
}
