package lib.harness;

import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes JSON. A library for it would put its classes and garbage into the measured process. */
final class Json {
  private Json() {}

  static String of(Object value) {
    return switch (value) {
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> of(entry.getKey()) + ":" + of(entry.getValue()))
              .collect(Collectors.joining(",", "{", "}"));
      case Collection<?> items ->
          items.stream().map(Json::of).collect(Collectors.joining(",", "[", "]"));
      case long[] numbers -> Arrays.toString(numbers);
      case String text ->
          text.chars().mapToObj(Json::escape).collect(Collectors.joining("", "\"", "\""));
      default -> value.toString();
    };
  }

  private static String escape(int character) {
    boolean plain = character >= ' ' && character <= '~' && character != '"' && character != '\\';
    return plain
        ? Character.toString(character)
        : "\\u" + HexFormat.of().toHexDigits((char) character);
  }
}
