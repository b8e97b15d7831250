package lib.harness;

import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes JSON. A library for it would put its classes and garbage into the measured process. */
final class Json {
  private Json() {}

  /** Not a switch over types, since linking one takes 30 ms of every run. */
  static String of(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> of(entry.getKey()) + ":" + of(entry.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(Json::of).collect(Collectors.joining(",", "[", "]"));
    } else if (value instanceof String text) {
      return text.chars().mapToObj(Json::escape).collect(Collectors.joining("", "\"", "\""));
    }
    return value instanceof long[] numbers ? Arrays.toString(numbers) : value.toString();
  }

  private static String escape(int character) {
    boolean plain = character >= ' ' && character <= '~' && character != '"' && character != '\\';
    return plain
        ? Character.toString(character)
        : "\\u" + HexFormat.of().toHexDigits((char) character);
  }
}
