package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.Cause;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Metrics;
import lib.results.Wording;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.FileUtils;
import tests.report.Results.Written;

/** Each number in a finding is in a table, under the same names. */
class SentencesTest {
  private static final List<String> IMPLS =
      List.of("platform", "go", "go-tuned", "mine", "virtual+zgc", "jox");

  /** A name that another contains comes after it. */
  private static final Pattern NAME =
      Pattern.compile(
          "os threads|virtual threads|virtual\\+zgc|virtual|tuned go|\\bgo\\b|mine|jox");

  private static final Pattern NUMBER =
      Pattern.compile(
          "≈?[\\d.–]+×†?|\\d+\\.\\d+(?:[km]| [a-z]*b)?†?|\\b\\d+ b\\b†?|\\b\\d{3}[km]\\b†?");
  private static final Pattern CPUS = Pattern.compile("\\d+ cpu");

  /** An entry of a table, with all that heads it, in lower case. */
  private record Fact(String entry, String above, String corner, String row, String column) {
    boolean bearsOut(String number, String sentence, String question, boolean namesCpus) {
      List<String> sides = namesIn(sentence);
      List<String> whose = namesIn(row + " " + column);
      List<String> against =
          number.contains("×") ? namesIn(above + " " + row + " " + column) : whose;
      String cpus =
          CPUS.matcher(row + " " + corner + " " + above)
              .results()
              .map(MatchResult::group)
              .findFirst()
              .orElse("none");
      return NUMBER.matcher(entry).results().anyMatch(one -> one.group().equals(number))
          && !whose.isEmpty()
          && sides.containsAll(whose)
          && (!number.contains("×") || (sides.size() == 2 && against.containsAll(sides)))
          && (!namesCpus || sentence.contains(cpus))
          && Stream.concat(Stream.of(row), above.lines())
              .map(place -> place.replaceFirst("(: | \\().*", ""))
              .filter(place -> !place.isBlank() && namesIn(place).isEmpty())
              .anyMatch(
                  place ->
                      Stream.of(place.split(" ")).allMatch((question + " " + sentence)::contains));
    }
  }

  private static List<String> namesIn(String text) {
    return NAME.matcher(text).results().map(MatchResult::group).distinct().toList();
  }

  @Property(tries = 20, seed = "48", shrinking = ShrinkingMode.OFF)
  void eachNumberInASentenceIsInATableUnderTheSameNames(@ForAll long seed) throws IOException {
    Path folder = Files.createTempDirectory("handoff");
    try {
      var random = new Random(seed);
      int counts = 1 + random.nextInt(2);
      Results results = madeUp(new Results(folder), random, counts);
      Written written = random.nextBoolean() ? results.report() : results.against("go");
      List<Fact> facts = factsIn(written.markdown() + written.details());
      int checked = 0;
      String question = "";
      for (String line : plain(written.markdown()).lines().toList()) {
        question = line.startsWith("## ") ? line : question;
        for (String sentence :
            line.startsWith("- **") ? line.replace("**", "").split("\\. ") : new String[0]) {
          for (MatchResult number : NUMBER.matcher(sentence).results().toList()) {
            String asked = question;
            assertThat(
                    facts.stream()
                        .anyMatch(
                            fact -> fact.bearsOut(number.group(), sentence, asked, counts > 1)))
                .as("%s of '%s' in%n%s", number.group(), sentence, written.markdown())
                .isTrue();
            checked++;
          }
        }
      }
      assertThat(checked).isPositive();
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static Results madeUp(Results results, Random random, int counts) {
    var cause =
        new Cause(
            List.of("go", "virtual"),
            List.of("virtual", "go", "platform"),
            "It stays.",
            Metrics.CORES_USED,
            1,
            0);
    List<String> impls =
        Stream.concat(Stream.of("virtual", "go"), IMPLS.stream().filter(_ -> random.nextBoolean()))
            .distinct()
            .toList();
    for (String name : List.of("alpha", "beta", "gamma", "delta", "idle")) {
      boolean weighs = name.equals("idle");
      Wording words =
          Wording.titled("Title of " + name)
              .ofKind(List.of("", "First kind", "Second kind").get(random.nextInt(3)));
      results.word(
          name,
          weighs ? Figure.BYTES_PER_TASK : Figure.RATE,
          Map.of("slots", "1"),
          words.explainedBy(cause));
      List<Cell> works = new ArrayList<>();
      int variety = random.nextInt(6);
      for (int threads = 1; threads <= counts; threads++) {
        works.add(new Cell(name, "", 1_000_000, threads, Map.of("slots", "1")));
        if (variety < 2) {
          works.add(
              new Cell(
                  name,
                  "",
                  variety == 0 ? 2_000_000 : 1_000_000,
                  threads,
                  Map.of("slots", variety == 0 ? "1" : "8")));
        }
      }
      works.forEach(work -> impls.forEach(impl -> measure(results, work.on(impl), random)));
    }
    return results;
  }

  private static void measure(Results results, Cell cell, Random random) {
    double rate = Math.exp(random.nextGaussian());
    double noise = random.nextInt(5) == 0 ? 0.4 : 0.03;
    Consumer<ObjectNode> costs =
        Results.cores(1 + random.nextDouble())
            .andThen(
                line ->
                    line.put("bytes_per_task", 1000 * rate).put("alloc_bytes", 1e9 / rate / rate));
    for (int round = 1; round <= Results.REPS; round++) {
      int match = round;
      results.run(
          cell,
          rate * Math.exp(noise * random.nextGaussian()),
          costs.andThen(line -> line.put("round", match).put("match", match)));
    }
  }

  private static String plain(String markdown) {
    return markdown.replace("\\", "").toLowerCase(Locale.ROOT);
  }

  private static List<Fact> factsIn(String markdown) {
    List<Fact> facts = new ArrayList<>();
    String above = "";
    List<String> headings = List.of();
    for (String line : plain(markdown).replace("**", "").lines().toList()) {
      List<String> entries =
          line.startsWith("|")
              ? Stream.of(line.substring(1).split("\\|")).map(String::strip).toList()
              : List.of();
      if (entries.isEmpty()) {
        above =
            line.startsWith("#")
                ? line.substring(3)
                : above + (line.startsWith("-") ? "" : "\n" + line);
        headings = entries;
      } else if (headings.isEmpty()) {
        headings = entries;
      } else {
        for (int at = 1; at < entries.size(); at++) {
          // The sides of a change head other columns, and a tuned one's stock runtime that to its
          // left.
          boolean isChange = headings.get(at).equals("ratio");
          String column = isChange ? String.join(" ", headings) : headings.get(at);
          String beside = above.startsWith("how far tuning") ? "\n" + headings.get(at - 1) : "";
          facts.add(
              new Fact(
                  entries.get(at),
                  above + beside,
                  headings.getFirst(),
                  entries
                      .getFirst()
                      .replace("(platform)", "")
                      .replace("(virtual)", "")
                      .replace("(go-tuned)", ""),
                  column));
        }
      }
    }
    return facts;
  }
}
