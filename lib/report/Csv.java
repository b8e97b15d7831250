package lib.report;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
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

  String render(List<R> rows) {
    Table table = Table.create();
    columns.forEach(
        (name, value) -> table.addColumns(StringColumn.create(name, rows.stream().map(value))));
    var text = new StringWriter();
    table.write().csv(CsvWriteOptions.builder(text).lineEnd("\n").build());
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
