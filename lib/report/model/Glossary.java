package lib.report.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Run;
import org.apache.commons.lang3.StringUtils;

/** The shipped implementations, in the words of {@code workloads/glossary.properties}. */
public final class Glossary {
  private static final Map<String, String> WORDS = load();
  private static final String SCHEDULER = "scheduler";

  private Glossary() {}

  /**
   * Such as {@code Java, stock: virtual threads; ArrayBlockingQueue}, for the cases that it ran.
   */
  public static String describe(Contender contender, List<CellRuns> cells) {
    String impl = contender.impl();
    // A name with a tweak in it may have an entry of its own.
    String unvaried = contender.base().orElse(impl);
    String script = WORDS.containsKey(unvaried) ? unvaried : contender.untweaked();
    Set<String> parts = new LinkedHashSet<>(lookUp(script).stream().toList());
    for (CellRuns cell : unvaried.equals(script) ? cells : List.<CellRuns>of()) {
      primitive(cell).ifPresent(words -> parts.addAll(List.of(words.split("; "))));
    }
    // A preset of the same name did not always have the scheduler, so its runs are asked.
    if (!impl.contains("+" + SCHEDULER) && cells.stream().anyMatch(Glossary::ranOnScheduler)) {
      parts.add("on Handoff's scheduler");
    }
    if (contender.variant().isPresent()) {
      parts.add(changeOf(contender.variant().orElseThrow()));
    } else if (!script.equals(impl)) {
      parts.add("with " + impl.substring(script.length() + 1));
    }
    return StringUtils.strip(contender.kind() + ": " + String.join("; ", parts), ": ");
  }

  private static boolean ranOnScheduler(CellRuns cell) {
    return cell.samples().stream()
        .map(Run::reading)
        .anyMatch(it -> it != null && it.tweaks() != null && it.tweaks().contains(SCHEDULER));
  }

  /** The queue or lock that a cell used. Empty if a parameter replaces that. */
  public static Optional<String> primitive(CellRuns cell) {
    Cell work = cell.cell();
    String family = cell.set().caseInfo(work.workload()).map(Meta.CaseInfo::family).orElse("");
    return cell.samples().stream()
        .flatMap(run -> run.text("uses").stream())
        .findFirst()
        .or(() -> lookUp(cell.contender().base().orElse(work.impl()) + "." + family))
        .filter(_ -> !work.params().containsKey("queue") && !work.params().containsKey("lock"));
  }

  /** Whether it is one that Handoff ships, and not a user's own. */
  public static boolean knows(Contender contender) {
    return WORDS.containsKey(contender.untweaked());
  }

  static Optional<String> name(String impl) {
    return lookUp(impl + ".name");
  }

  /** The number of its colour, which is the same in every report. */
  public static Optional<Integer> colour(String impl) {
    return lookUp(impl + ".colour").map(Integer::valueOf);
  }

  static Optional<String> stock(String impl) {
    return lookUp(impl + ".stock");
  }

  /** What a tuned implementation gives up. */
  public static Optional<String> cost(Contender contender) {
    return lookUp(contender.impl() + ".cost")
        .or(() -> lookUp(contender.untweaked() + ".cost"))
        .map(cost -> contender.heading() + ": " + cost);
  }

  public static String changeOf(Meta.Variant variant) {
    return switch (variant.flag()) {
      case "jdk" -> "on " + variant.change();
      case "git-ref" -> "as of commit " + variant.change();
      default -> variant.change().isEmpty() ? "unchanged" : "with " + variant.change();
    };
  }

  private static Optional<String> lookUp(String key) {
    return Optional.ofNullable(WORDS.get(key));
  }

  private static Map<String, String> load() {
    var lines = new Properties();
    try (InputStream stream = Glossary.class.getResourceAsStream("/report/glossary.properties")) {
      lines.load(Objects.requireNonNull(stream));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> words = new HashMap<>();
    for (String key : lines.stringPropertyNames()) {
      for (String impl : StringUtils.substringBefore(key, ".").split(",", 0)) {
        for (String topic : StringUtils.substringAfter(key, ".").split(",", 0)) {
          words.put(topic.isEmpty() ? impl : impl + "." + topic, lines.getProperty(key));
        }
      }
    }
    return words;
  }
}
