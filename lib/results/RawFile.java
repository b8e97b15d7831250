package lib.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code raw.jsonl}. */
public final class RawFile {
  private static final ObjectReader TREES =
      Format.JSON.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Enough lines to keep several CPUs busy, and few enough to fit the heap at their longest. */
  private static final int BATCH = 128;

  private RawFile() {}

  private record Line(int number, List<Run> runs, String problem, boolean mayBeTorn) {
    BadInput damage() {
      return new BadInput("line " + number + ": " + problem);
    }
  }

  /**
   * The runs in the order of their lines. A torn last line is left out with a warning, which names
   * no folder, so that a report can repeat it.
   *
   * @throws BadInput with the line's number, for any other damage
   */
  public static List<Run> read(Path rawJsonl, Consumer<String> warnings) throws IOException {
    List<Run> runs = new ArrayList<>();
    scan(rawJsonl, runs::add, warnings);
    return runs;
  }

  /**
   * {@link #read}, which also leaves the file ready for more: no torn line, and a line break last.
   */
  public static List<Run> readAndMend(Path rawJsonl, Consumer<String> warnings) throws IOException {
    List<Run> runs = new ArrayList<>();
    OptionalInt torn = scan(rawJsonl, runs::add, warnings);
    // In Latin-1, a position in the text is one in the file.
    String text = Files.readString(rawJsonl, StandardCharsets.ISO_8859_1);
    try (RandomAccessFile file = new RandomAccessFile(rawJsonl.toFile(), "rw")) {
      if (torn.isPresent()) {
        Stream<MatchResult> breaks = Pattern.compile("\\r\\n|\\r|\\n").matcher(text).results();
        file.setLength(
            breaks.limit(torn.getAsInt() - 1L).mapToInt(MatchResult::end).max().orElse(0));
      } else if (!text.isEmpty() && !text.endsWith("\n")) {
        file.seek(text.length());
        file.write('\n');
      }
    }
    return runs;
  }

  /** Hands over each run as it is read, and returns the number of the torn line. */
  static OptionalInt scan(Path rawJsonl, Consumer<Run> runs, Consumer<String> warnings)
      throws IOException {
    Line torn = null;
    Reader text = new InputStreamReader(Files.newInputStream(rawJsonl), UTF_8);
    try (var lines = new LineNumberReader(new LineLimit(text))) {
      for (List<Line> batch = nextBatch(lines); !batch.isEmpty(); batch = nextBatch(lines)) {
        for (Line line : batch) {
          if (torn != null) {
            throw torn.damage();
          }
          line.runs().forEach(runs);
          if (line.mayBeTorn()) {
            torn = line;
          } else if (!line.problem().isEmpty()) {
            throw line.damage();
          }
        }
      }
    } catch (BadInput e) {
      throw new BadInput(rawJsonl + " " + e.getMessage());
    }
    if (torn == null) {
      return OptionalInt.empty();
    }
    warnings.accept(
        rawJsonl.getFileName() + " line " + torn.number() + " is cut short, and was left out");
    return OptionalInt.of(torn.number());
  }

  /** The next lines that are not blank, parsed on all CPUs. */
  private static List<Line> nextBatch(LineNumberReader lines) throws IOException {
    SortedMap<Integer, String> texts = new TreeMap<>();
    try {
      String text;
      while (texts.size() < BATCH && (text = lines.readLine()) != null) {
        // Joining files with cat can put a byte-order mark anywhere.
        String clean = text.replace("\uFEFF", "");
        if (!clean.isBlank()) {
          texts.put(lines.getLineNumber(), clean);
        }
      }
    } catch (BadInput tooLong) {
      throw new BadInput("line " + (lines.getLineNumber() + 1) + ": " + tooLong.getMessage());
    }
    return texts.entrySet().parallelStream()
        .map(line -> parse(line.getKey(), line.getValue()))
        .toList();
  }

  private static Line parse(int number, String text) {
    try {
      List<Run> runs =
          values(text).stream().flatMap(value -> RawLine.read(value).stream()).toList();
      return new Line(number, runs, "", false);
    } catch (JsonProcessingException e) {
      return new Line(
          number,
          List.of(),
          "not one JSON object a line: " + Binding.problem(e),
          mayBeTorn(text, e));
    } catch (BadInput | IOException e) {
      return new Line(number, List.of(), String.valueOf(e.getMessage()), false);
    }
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
  private static boolean mayBeTorn(String line, JsonProcessingException problem) {
    String written = line.replace("\0", "").strip();
    boolean unfinished = problem instanceof JsonEOFException || !written.endsWith("}");
    return written.isEmpty() || (written.startsWith("{") && unfinished);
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
