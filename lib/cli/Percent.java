package lib.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a threshold: {@code 5}, {@code 2.5} or {@code 5%}. */
public final class Percent implements ITypeConverter<Double> {
  @Override
  public Double convert(String text) {
    String number = text.strip().replaceFirst("\\s*%$", "");
    if (!number.matches("\\d{1,4}(\\.\\d+)?|\\.\\d+")) {
      throw new TypeConversionException("'" + text + "' is no percentage such as 5 or 2.5");
    }
    return Double.valueOf(number);
  }
}
