package lib.report.write;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.io.csv.CsvWriteOptions;

/** The columns of a CSV file, whose numbers are exact and whose text is never a formula. */
final class Csv<R> {
  /** What a spreadsheet would take for the start of a formula. */
  private static final Pattern FORMULA = Pattern.compile("^\\s*[=+@-]");

  private final Map<String, Function<R, String>> columns = new LinkedHashMap<>();

  void text(String name, Function<R, String> value) {
    columns.put(name, value.andThen(Csv::inert));
  }

  void number(String name, ToDoubleFunction<R> value) {
    columns.put(name, row -> exact(value.applyAsDouble(row)));
  }

  /** Whether a reader that ignores case and spaces, as many do, would find such a column. */
  boolean has(String name) {
    return columns.keySet().stream()
        .anyMatch(taken -> inert(taken).strip().equalsIgnoreCase(inert(name).strip()));
  }

  String render(List<R> rows) {
    Table table = Table.create();
    // Tablesaw trims names and ignores their case, so the header is written as a row.
    columns.forEach(
        (name, value) -> {
          Stream<String> texts = Stream.concat(Stream.of(inert(name)), rows.stream().map(value));
          table.addColumns(StringColumn.create(Integer.toString(table.columnCount()), texts));
        });
    var text = new StringWriter();
    table.write().csv(CsvWriteOptions.builder(text).header(false).lineEnd("\n").build());
    return text.toString();
  }

  private static String inert(String text) {
    return FORMULA.matcher(text).find() ? "'" + text : text;
  }

  /** Every digit, and no exponent. */
  private static String exact(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : "";
  }
}
