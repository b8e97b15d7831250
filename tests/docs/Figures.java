package tests.docs;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.stats.Comparison;
import lib.stats.Shift;

/**
 * Computes the docs' figures. A comment after a number holds its formula. A comment "each:FORMULA"
 * before a table fills every entry, with ROW and COLUMN taken from the headings' first code spans.
 *
 * <pre>
 * ratio:CASE:IMPL:BASE           how many times better, within matches
 * pair:CASE:IMPL:BASE            the same with its interval, marked if it is a tie or doubtful
 * cell:CASE:IMPL:COLUMN:DIVISOR  from summary.csv
 * report                         a table's entries as summary.md has them, by the words that
 *                                head its rows and columns there, less any links
 * cells
 * </pre>
 *
 * <p>All are on 2 CPUs, unless a heading says "1 CPU". It names a size with "n = 10,000".
 */
record Figures(Reference reference) {
  static final Pattern INLINE = Pattern.compile("≈?\\d[\\d.,]*(?: \\([\\d.,–]+\\))?<!--(\\S+?)-->");
  static final Pattern TABLE = Pattern.compile("<!--each:(\\S+)-->\\n((?:\\|.*\\n)+)");

  private static final Pattern CODE = Pattern.compile("`([^`]+)`");
  private static final Pattern SIZE = Pattern.compile("n = (\\d[\\d,]*)");

  /** The page with every figure computed anew. */
  String refreshed(String page) {
    String tabled =
        TABLE.matcher(page).replaceAll(table -> Matcher.quoteReplacement(filled(table)));
    return INLINE
        .matcher(tabled)
        .replaceAll(
            figure ->
                valueOf(figure.group(1)).orElseThrow(() -> new AssertionError(figure.group()))
                    + "<!--$1-->");
  }

  private String filled(MatchResult table) {
    List<String> lines = table.group(2).lines().toList();
    List<String> headings = entriesOf(lines.getFirst());
    List<String> filled = new ArrayList<>(lines.subList(0, 2));
    for (String line : lines.subList(2, lines.size())) {
      String row = entriesOf(line).getFirst();
      List<String> entries = new ArrayList<>(List.of(row));
      for (String column : headings.subList(1, headings.size())) {
        String formula = table.group(1);
        entries.add(
            formula.equals("report")
                ? reference.shown(row.replace("`", ""), column.replace("`", ""))
                : valueOf(formula.replace("ROW", nameIn(row)).replace("COLUMN", nameIn(column)))
                    .orElse(""));
      }
      filled.add(("| " + String.join(" | ", entries) + " |").replace("  ", " "));
    }
    return "<!--each:" + table.group(1) + "-->\n" + String.join("\n", filled) + "\n";
  }

  static List<String> entriesOf(String line) {
    return Stream.of(line.substring(1).split("\\|")).map(String::strip).toList();
  }

  private static String nameIn(String heading) {
    String name = CODE.matcher(heading).results().findFirst().orElseThrow().group(1);
    Matcher size = SIZE.matcher(heading);
    return name
        + (size.find() ? "#" + size.group(1).replace(",", "") : "")
        + (heading.contains("1 CPU") ? "@1" : "");
  }

  private Optional<String> valueOf(String formula) {
    if (formula.equals("cells")) {
      return Optional.of(String.format(Locale.ROOT, "%,d", reference.cells()));
    }
    String[] words = formula.split(":", -1);
    Ranking ranking = reference.ranking(words[1]);
    return switch (words[0]) {
      case "ratio" ->
          reference.pair(ranking, words[2], words[3]).map(it -> rounded(it.shift().ratio(), 2));
      case "pair" ->
          reference
              .pair(ranking, words[2], words[3])
              .map(it -> withInterval(it) + (it.doubts().isEmpty() ? "" : "†"));
      case "cell" ->
          reference
              .column(ranking, words[2], words[3])
              .map(value -> rounded(value / Double.parseDouble(words[4]), 3));
      default -> throw new AssertionError("no such formula: " + formula);
    };
  }

  private static String withInterval(Pair pair) {
    Shift shift = pair.shift();
    boolean differs = pair.is(Comparison.Verdict.FASTER) || pair.is(Comparison.Verdict.SLOWER);
    return "%s%s (%s–%s)"
        .formatted(
            differs ? "" : "≈",
            rounded(shift.ratio(), 2),
            rounded(shift.low(), 2),
            rounded(shift.high(), 2));
  }

  private static String rounded(double value, int digits) {
    BigDecimal number = new BigDecimal(value).round(new MathContext(digits));
    return String.format(Locale.ROOT, "%,." + Math.max(0, number.scale()) + "f", number);
  }
}
