package lib.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads {@code raw.jsonl}. */
public final class RawFile {
  private static final ObjectReader TREES =
      Format.JSON.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private RawFile() {}

  /**
   * The runs in the order of their lines. A torn last line is left out with a warning, which names
   * no folder, so that a report can repeat it.
   *
   * @throws BadInput with the line's number, for any other damage
   */
  public static List<Run> read(Path rawJsonl, Consumer<String> warnings) throws IOException {
    List<Run> runs = new ArrayList<>();
    int number = 1;
    Reader text = new InputStreamReader(Files.newInputStream(rawJsonl), UTF_8);
    try (var lines = new BufferedReader(new LineLimit(text))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        try {
          // Joining files with cat can put a byte-order mark anywhere.
          values(line.replace("\uFEFF", "")).forEach(v -> RawLine.read(v).ifPresent(runs::add));
        } catch (JsonProcessingException e) {
          if (!mayBeTorn(line) || !lines.lines().allMatch(String::isBlank)) {
            throw new BadInput("not one JSON object a line: " + Binding.problem(e));
          }
          warnings.accept(
              rawJsonl.getFileName() + " line " + number + " is cut short, and was left out");
        }
        number++;
      }
    } catch (BadInput e) {
      throw new BadInput(rawJsonl + " line " + number + ": " + e.getMessage());
    }
    return runs;
  }

  /** A line has two values where cat joined a file that did not end in a line break. */
  private static List<JsonNode> values(String line) throws IOException {
    List<JsonNode> values = new ArrayList<>();
    try (JsonParser parser = TREES.createParser(line)) {
      while (parser.nextToken() != null) {
        values.add(TREES.readTree(parser));
      }
    }
    return values;
  }

  /** A write that was cut off leaves the start of an object, or zeros after a power cut. */
  private static boolean mayBeTorn(String line) {
    String written = line.replace("\uFEFF", "").replace("\0", "").strip();
    return written.isEmpty() || written.startsWith("{");
  }

  /** Refuses an overlong line before it fills the heap. */
  private static final class LineLimit extends FilterReader {
    private int length;

    LineLimit(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int most) throws IOException {
      int count = super.read(buffer, offset, most);
      for (int i = offset; i < offset + count; i++) {
        length = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : length + 1;
        if (length > Format.LONGEST_LINE) {
          throw new BadInput("longer than the limit of " + Format.LONGEST_LINE + " characters");
        }
      }
      return count;
    }
  }
}
