package tests.support;

import com.univocity.parsers.common.record.Record;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;
import java.util.List;

/** Reads a report's CSV as another program would. */
public final class Csv {
  private Csv() {}

  public static List<Record> rows(String csv) {
    var settings = new CsvParserSettings();
    settings.setHeaderExtractionEnabled(true);
    settings.setNullValue("");
    return new CsvParser(settings).parseAllRecords(new StringReader(csv));
  }
}
