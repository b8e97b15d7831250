package lib.report.write;

import java.io.StringWriter;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;
import tech.tablesaw.io.csv.CsvWriteOptions;

/** The columns of a CSV file, whose numbers are exact and whose text is never a formula. */
public final class Csv<R> {
  /** What a spreadsheet would take for the start of a formula. */
  private static final Pattern FORMULA = Pattern.compile("^\\s*[=+@-]");

  private final List<Function<List<R>, Column<?>>> columns = new ArrayList<>();

  void text(String name, Function<R, String> value) {
    columns.add(rows -> StringColumn.create(name, rows.stream().map(value)));
  }

  void number(String name, ToDoubleFunction<R> value) {
    columns.add(rows -> DoubleColumn.create(name, rows.stream().mapToDouble(value)));
  }

  String render(List<R> rows) {
    return of(Table.create(columns.stream().map(column -> column.apply(rows))));
  }

  public static String of(Table table) {
    var text = new StringWriter();
    var options = CsvWriteOptions.builder(text).usePrintFormatters(true).lineEnd("\n");
    Table.create(table.columns().stream().map(Csv::writable)).write().csv(options.build());
    return text.toString();
  }

  private static Column<?> writable(Column<?> column) {
    String name = inert(column.name());
    if (!(column instanceof DoubleColumn numbers)) {
      return StringColumn.create(name, column.asList().stream().map(one -> inert(one.toString())));
    }
    var finite =
        DoubleColumn.create(
            name,
            DoubleStream.of(numbers.asDoubleArray())
                .map(one -> Double.isFinite(one) ? one + 0.0 : Double.NaN));
    var everyDigit = new DecimalFormat("0.#", DecimalFormatSymbols.getInstance(Locale.ROOT));
    everyDigit.setMaximumFractionDigits(Integer.MAX_VALUE);
    finite.setPrintFormatter(everyDigit, "");
    return finite;
  }

  private static String inert(String text) {
    return FORMULA.matcher(text).find() ? "'" + text : text;
  }
}
