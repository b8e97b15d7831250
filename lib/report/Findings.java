package lib.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.results.Tier;
import lib.stats.Better;
import lib.stats.Sample;
import lib.stats.Standing;

/** The sentences that open a report, from each case's top thread count. */
final class Findings {
  /** More names than this in one sentence are counted instead. */
  private static final int MOST_NAMES = 4;

  private static final Side STOCK_JVM =
      new Side("stock JVM", c -> c.isJvm() && c.tier() == Tier.STOCK);
  private static final Side TUNED_JVM =
      new Side("tuned JVM", c -> c.isJvm() && c.tier() == Tier.TUNED);

  private final Origin origin;
  private final List<Topic> topics;
  private final List<Sweep> sweeps;

  /** Some implementations, for which the best of them stands in each case. */
  private record Side(String name, Predicate<Contender> includes) {
    static Side stock(String name, String impl) {
      return new Side("stock " + name, contender -> contender.impl().equals(impl));
    }

    static Side tuned(String name, String language) {
      return new Side(
          "tuned " + name, c -> c.language().equals(language) && c.tier() == Tier.TUNED);
    }

    /** A variant is its user's change, and stands for no tier. */
    Optional<Measured> best(Contest contest) {
      return contest.rivals().stream()
          .filter(cell -> includes.test(cell.contender()) && cell.contender().base().isEmpty())
          .findFirst();
    }
  }

  /** Two sides' rates in one case. */
  private record Bout(String topic, Measured ours, Measured theirs) {
    double ratio() {
      return Better.HIGHER.ratio(ours.sample(Metric.RATE), theirs.sample(Metric.RATE));
    }

    Verdict verdict() {
      Sample one = ours.sample(Metric.RATE);
      Sample other = theirs.sample(Metric.RATE);
      if (!one.hasInterval() || !other.hasInterval()) {
        return Verdict.UNTESTED;
      }
      if (Better.HIGHER.clears(one, other)) {
        return Verdict.AHEAD;
      }
      return Better.HIGHER.clears(other, one) ? Verdict.BEHIND : Verdict.CLOSE;
    }
  }

  private enum Verdict {
    AHEAD,
    BEHIND,
    CLOSE,
    UNTESTED
  }

  private Findings(Study study, Origin origin) {
    this.origin = origin;
    this.sweeps = Sweep.of(study);
    this.topics =
        study.topics().stream()
            .filter(t -> !t.isHazard() && t.contest(origin, Topic.TOP).isPresent())
            .toList();
  }

  /** A smoke run has none: its numbers are not for quoting. */
  static List<String> of(Study study) {
    return study.origins().stream()
        .filter(origin -> !origin.isSmoke())
        .flatMap(origin -> new Findings(study, origin).sentences().map(origin::says))
        .toList();
  }

  private Stream<String> sentences() {
    List<Optional<String>> sentences =
        new ArrayList<>(
            List.of(
                duel(STOCK_JVM, Side.stock("Go", "go")),
                duel(STOCK_JVM, Side.stock("Tokio", "tokio")),
                duel(TUNED_JVM, Side.tuned("Go", "go")),
                duel(TUNED_JVM, Side.tuned("Rust", "rust"))));
    if (sentences.get(2).isEmpty() && sentences.get(3).isEmpty()) {
      sentences.add(duel(TUNED_JVM, STOCK_JVM));
    }
    sentences.addAll(List.of(memory(), winners(), ties()));
    sweeps.forEach(sweep -> sentences.add(sweep.convergence(origin)));
    return sentences.stream().flatMap(Optional::stream);
  }

  private Optional<String> duel(Side ours, Side theirs) {
    List<Bout> bouts = new ArrayList<>();
    for (Topic topic : topics) {
      Optional<Measured> one = ours.best(top(topic));
      Optional<Measured> other = theirs.best(top(topic));
      if (topic.figure() == Metric.RATE && one.isPresent() && other.isPresent()) {
        bouts.add(new Bout(topic.name(), one.get(), other.get()));
      }
    }
    if (bouts.isEmpty()) {
      return Optional.empty();
    }
    bouts.sort(Comparator.comparingDouble(Bout::ratio));
    List<String> verdicts = new ArrayList<>();
    bouts.stream()
        .collect(groupingBy(Bout::verdict, TreeMap::new, toList()))
        .forEach((verdict, alike) -> verdicts.add(describe(verdict, alike)));
    double mean = Sample.of(bouts.stream().mapToDouble(Bout::ratio)).geometricMean();
    return Optional.of(
        "The %s has %s the rate of %s over %s: %s. That is %s against %s."
            .formatted(
                ours.name(),
                Units.times(mean),
                theirs.name(),
                Units.counted(bouts.size(), "case"),
                String.join(", ", verdicts),
                fielded(bouts.stream().map(Bout::ours)),
                fielded(bouts.stream().map(Bout::theirs))));
  }

  private static String describe(Verdict verdict, List<Bout> rising) {
    return switch (verdict) {
      case AHEAD -> "ahead in " + extreme(rising.size(), "up to", rising.getLast());
      case BEHIND -> "behind in " + extreme(rising.size(), "down to", rising.getFirst());
      case CLOSE -> "too close to call in " + rising.size();
      case UNTESTED -> "too few runs to call " + rising.size();
    };
  }

  private static String extreme(int count, String reaching, Bout bout) {
    String prefix = count == 1 ? "" : reaching + " ";
    return count + " (" + prefix + Units.times(bout.ratio()) + " on " + bout.topic() + ")";
  }

  private static String fielded(Stream<Measured> cells) {
    List<String> names = cells.map(Findings::impl).distinct().sorted().toList();
    return (names.size() > 1 ? "each case's best of " : "") + some(names);
  }

  /** From the largest size, where fixed costs weigh least. */
  private Optional<String> memory() {
    return topics.stream()
        .filter(topic -> topic.figure() == Metric.BYTES_PER_TASK && top(topic).rivals().size() > 1)
        .max(Comparator.comparingLong(topic -> topic.problem().size()))
        .map(
            topic ->
                "Resident memory for each task (%s, n=%s): %s."
                    .formatted(
                        topic.problem().workload(),
                        Units.size(topic.problem().size()),
                        weights(top(topic).rivals())));
  }

  /** The lightest, and every stock one. */
  private static String weights(List<Measured> lightestFirst) {
    return lightestFirst.stream()
        .filter(
            cell ->
                lightestFirst.size() <= MOST_NAMES
                    || cell.equals(lightestFirst.getFirst())
                    || cell.contender().tier() == Tier.STOCK)
        .map(cell -> labelled(cell) + " " + Units.bytes(cell.typical(Metric.BYTES_PER_TASK)))
        .collect(joining(", "));
  }

  private Optional<String> winners() {
    List<String> tally =
        topics.stream()
            .flatMap(topic -> top(topic).standing(Standing.WINNER).stream())
            .collect(groupingBy(Findings::labelled, TreeMap::new, counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(wins -> wins.getKey() + " in " + wins.getValue())
            .toList();
    String lead = "Clear winners of " + Units.counted(topics.size(), "case") + ": ";
    return tally.isEmpty() ? Optional.empty() : Optional.of(lead + some(tally) + ".");
  }

  private Optional<String> ties() {
    List<String> tied =
        topics.stream()
            .filter(topic -> !top(topic).standing(Standing.TIED).isEmpty())
            .map(Topic::name)
            .toList();
    String sentence = "First place is too close to call in " + some(tied) + ".";
    return tied.isEmpty() ? Optional.empty() : Optional.of(sentence);
  }

  private Contest top(Topic topic) {
    return topic.contest(origin, Topic.TOP).orElseThrow();
  }

  private static String impl(Measured cell) {
    return cell.cell().impl();
  }

  private static String labelled(Measured cell) {
    boolean unsaid = cell.contender().tier() == Tier.TUNED && !impl(cell).contains("tuned");
    return impl(cell) + (unsaid ? " (tuned)" : "");
  }

  private static String some(List<String> names) {
    if (names.size() <= MOST_NAMES + 1) {
      return String.join(", ", names);
    }
    String first = String.join(", ", names.subList(0, MOST_NAMES));
    return first + " and " + (names.size() - MOST_NAMES) + " more";
  }
}
