package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.report.model.CaseKey;
import lib.report.model.CaseResults;
import lib.report.model.Implementation;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.results.Meta;

/**
 * Describes implementations and cases in the words of {@code glossary.properties}. An
 * implementation that is not listed there is described by its language and tier.
 */
public final class Glossary {
  private static final Properties WORDS = load();
  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");

  private static final String SCHEDULER = "scheduler";

  private Glossary() {}

  /**
   * Such as {@code Java, stock: virtual threads; ArrayBlockingQueue}, for these cases' families.
   */
  public static String describe(ReportModel model, Implementation implementation) {
    String impl = implementation.impl();
    // A name with a tweak in it may have an entry of its own.
    String unvaried = implementation.base().orElse(impl);
    String script = lookUp(unvaried).isPresent() ? unvaried : implementation.untweaked();
    List<String> parts = new ArrayList<>();
    lookUp(script).ifPresent(parts::add);
    model.casesRun().getOrDefault(implementation, List.of()).stream()
        .flatMap(ofCase -> primitive(implementation, script, ofCase).stream())
        .flatMap(words -> Stream.of(words.split("; ")))
        .distinct()
        .forEach(parts::add);
    if (!impl.contains("+" + SCHEDULER) && ranOnScheduler(model, implementation)) {
      parts.add("on Handoff's scheduler");
    }
    if (implementation.variant().isPresent()) {
      parts.add(changeOf(implementation.variant().orElseThrow()));
    } else if (!script.equals(impl)) {
      parts.add("with " + impl.substring(script.length() + 1));
    }
    return Stream.of(implementation.kind(), String.join("; ", parts))
        .filter(text -> !text.isEmpty())
        .collect(joining(": "));
  }

  /** A preset of the same name did not always have it, so its runs are asked. */
  private static boolean ranOnScheduler(ReportModel model, Implementation implementation) {
    return model.casesRun().getOrDefault(implementation, List.of()).stream()
        .flatMap(ofCase -> ofCase.cells().stream())
        .filter(cell -> cell.implementation().equals(implementation))
        .flatMap(cell -> cell.samples().stream())
        .flatMap(run -> Stream.ofNullable(run.reading()))
        .anyMatch(reading -> reading.tweaks() != null && reading.tweaks().contains(SCHEDULER));
  }

  /** A line for each of the implementations of which anything is known. */
  public static List<String> lines(ReportModel model, List<Implementation> implementations) {
    List<String> lines = new ArrayList<>();
    for (Implementation implementation : implementations) {
      String about = model.isSuite() ? "" : describe(model, implementation);
      if (!about.isEmpty()) {
        lines.add(implementation.label() + " is " + about + ".");
      }
    }
    return lines;
  }

  /** Whether it is one that Handoff ships, and not a user's own. */
  static boolean knows(Implementation implementation) {
    return lookUp(implementation.untweaked()).isPresent();
  }

  /** A case in words, with the size and the parameters that set it apart. */
  static String title(CaseResults ofCase) {
    CaseKey key = ofCase.key();
    ReportedSet set = ofCase.rankings().getFirst().set();
    String family = set.caseInfo(key.workload()).map(Meta.CaseInfo::family).orElse("");
    Map<String, String> values = new LinkedHashMap<>();
    values.put("n", Units.size(key.size()));
    values.putAll(key.params());
    String title =
        lookUp("case." + family + "." + key.workload())
            .filter(
                words ->
                    BLANK.matcher(words).results().allMatch(it -> values.containsKey(it.group(1))))
            .orElse(ofCase.description().isEmpty() ? key.workload() : ofCase.description());
    for (Map.Entry<String, String> value : values.entrySet()) {
      String blank = "{" + value.getKey() + "}";
      boolean tells =
          value.getKey().equals("n")
              ? ofCase.hasOtherSizes()
              : ofCase.telling().contains(value.getKey());
      if (title.contains(blank)) {
        title = title.replace(blank, value.getValue());
      } else if (tells) {
        title += ", " + value.getKey() + " = " + value.getValue();
      }
    }
    // Work may be given as a time.
    return title
        .replaceAll("(\\d[num]?s) steps of", "$1 of")
        .replaceAll("\\b1 (sender|receiver|connection|worker)s", "1 $1");
  }

  /** What a tuned implementation gives up. */
  static Optional<String> cost(Implementation implementation) {
    return lookUp("cost." + implementation.untweaked());
  }

  static String changeOf(Meta.Variant variant) {
    String how =
        switch (variant.flag()) {
          case "jdk" -> "on ";
          case "git-ref" -> "as of commit ";
          default -> variant.change().isEmpty() ? "unchanged" : "with ";
        };
    return how + variant.change();
  }

  /** The queue or lock that it uses in this case. Empty if a tweak or parameter replaces that. */
  private static Optional<String> primitive(
      Implementation implementation, String script, CaseResults ofCase) {
    Map<String, String> params = ofCase.key().params();
    if (!implementation.base().orElse(implementation.impl()).equals(script)
        || params.containsKey("queue")
        || params.containsKey("lock")) {
      return Optional.empty();
    }
    Optional<Meta.CaseInfo> info = implementation.set().caseInfo(ofCase.key().workload());
    return recorded(implementation, ofCase)
        .or(() -> info.flatMap(known -> lookUp(script + "." + known.family())));
  }

  /** The queue or lock that its runs reported in the detail {@code uses}. */
  private static Optional<String> recorded(Implementation implementation, CaseResults ofCase) {
    return ofCase.cells().stream()
        .filter(cell -> cell.implementation().equals(implementation))
        .flatMap(cell -> cell.samples().stream())
        .flatMap(run -> Stream.ofNullable(run.details().get("uses")))
        .map(Object::toString)
        .findFirst();
  }

  private static Optional<String> lookUp(String key) {
    return Optional.ofNullable(WORDS.getProperty(key));
  }

  private static Properties load() {
    try (InputStream stream = Glossary.class.getResourceAsStream("/report/glossary.properties")) {
      var words = new Properties();
      words.load(Objects.requireNonNull(stream));
      return words;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
