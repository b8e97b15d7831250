package lib.results;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** Checks one line of {@code raw.jsonl}. */
final class RawLine {
  private RawLine() {}

  /** The line's run, or none for a warm-up process that went well. */
  static Optional<Run> read(JsonNode value) {
    if (!(value instanceof ObjectNode line)) {
      throw new BadInput("not a JSON object");
    }
    Binding.requireKnownFormat(line);
    for (String field : List.of("workload", "impl", "status")) {
      if (!required(line, field).isTextual() || line.path(field).asText().isBlank()) {
        throw new BadInput("\"" + field + "\" must be a name, and is " + line.path(field));
      }
    }
    requireCount(line, "size");
    requireCount(line, "threads");
    if (isOk(line) && hasWrongAnswer(line)) {
      line.put("status", Status.INVALID.toString());
    }
    if (isOk(line)) {
      if (line.path("phase").asText().equals("warmup")) {
        return Optional.empty();
      }
      requireCount(line, "ops");
      requirePositive(line, "wall_ns");
      if (line.hasNonNull("pass_size")) {
        requireCount(line, "pass_size");
      }
    }
    OldFields.gather(line);
    Run run = Binding.bind(line, Run.class);
    if (run.latency() != null) {
      // Decoded now as well, while the line's number is known.
      run.latency().histogram();
    }
    return Optional.of(run);
  }

  private static boolean isOk(JsonNode line) {
    return line.path("status").asText().equals(Status.OK.toString());
  }

  private static boolean hasWrongAnswer(JsonNode line) {
    return !line.path("valid").asBoolean(true) && line.hasNonNull("valid");
  }

  private static JsonNode required(JsonNode line, String field) {
    if (!line.hasNonNull(field)) {
      throw new BadInput("\"" + field + "\" is missing");
    }
    return line.path(field);
  }

  private static void requirePositive(JsonNode line, String field) {
    JsonNode value = required(line, field);
    if (!value.isNumber() || value.asDouble() <= 0 || Double.isInfinite(value.asDouble())) {
      throw new BadInput("\"" + field + "\" must be a number above 0, and is " + value);
    }
  }

  private static void requireCount(JsonNode line, String field) {
    requirePositive(line, field);
    JsonNode value = line.path(field);
    if (!value.canConvertToExactIntegral() || !value.canConvertToLong()) {
      throw new BadInput("\"" + field + "\" must be a whole number below 2^63, and is " + value);
    }
  }
}
