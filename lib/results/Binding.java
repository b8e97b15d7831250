package lib.results;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.node.ContainerNode;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/** Turns the JSON of a result file into records, or says in the file's own terms what is wrong. */
final class Binding {
  private Binding() {}

  /** Checks the version before all else, since a newer one may have changed any field. */
  static void requireKnownFormat(JsonNode object) {
    JsonNode format = object.path("format");
    if (format.asDouble() > Format.VERSION) {
      throw new BadInput(
          "written in format "
              + format.asText()
              + ", and this Handoff reads up to format "
              + Format.VERSION
              + ": use a newer Handoff");
    }
  }

  static <T> T bind(JsonNode object, Class<T> type) {
    dropNulls(object);
    try {
      return Format.JSON.treeToValue(object, type);
    } catch (JsonProcessingException e) {
      throw new BadInput(problem(e));
    }
  }

  /** Null means absent, in a list or a map too. */
  private static void dropNulls(JsonNode value) {
    if (value instanceof ContainerNode<?> container) {
      container.removeNulls();
      container.forEach(Binding::dropNulls);
    }
  }

  static String problem(JsonProcessingException e) {
    if (!(e instanceof JsonMappingException mapping) || mapping.getPath().isEmpty()) {
      // What follows a colon or bracket is advice about the parser's settings.
      return e.getOriginalMessage().replaceFirst("(?s)(: | \\().*", "");
    }
    String field =
        mapping.getPath().stream()
            .map(JsonMappingException.Reference::getFieldName)
            .filter(Objects::nonNull)
            .collect(Collectors.joining("."));
    if (e instanceof InvalidFormatException bad && bad.getTargetType().isEnum()) {
      String known = Arrays.toString(bad.getTargetType().getEnumConstants());
      return "\"" + field + "\" is \"" + bad.getValue() + "\", which is none of " + known;
    }
    return "\"" + field + "\" has the wrong kind of value";
  }
}
