package lib.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lib.stats.Standing;

/** Topics that differ in the value of one parameter alone, in rising order of that value. */
record Sweep(String key, List<Topic> topics) {
  private static final String WORK = "work";

  static List<Sweep> of(Study study) {
    record Rest(String key, Problem others) {}
    Map<Rest, List<Topic>> alike = new LinkedHashMap<>();
    for (Topic topic : study.topics()) {
      Problem problem = topic.problem();
      for (String key : problem.params().keySet()) {
        Map<String, String> others = new TreeMap<>(problem.params());
        others.remove(key);
        var rest = new Rest(key, new Problem(problem.workload(), problem.size(), others));
        alike.computeIfAbsent(rest, unseen -> new ArrayList<>()).add(topic);
      }
    }
    // A study's topics are in the order of their parameters already.
    return alike.entrySet().stream()
        .filter(entry -> entry.getValue().size() > 1)
        .map(entry -> new Sweep(entry.getKey().key(), entry.getValue()))
        .toList();
  }

  /** Such as {@code capacity=64}. */
  String tick(Topic topic) {
    return key + "=" + topic.problem().params().get(key);
  }

  /** The name that its topics share. */
  String name() {
    Topic first = topics.getFirst();
    return (first.name() + " ").replace(" " + tick(first) + " ", " ").strip();
  }

  /** For a sweep of work, the value from which on all implementations are tied, in words. */
  Optional<String> convergence(Origin origin) {
    List<Topic> ranked = topics.stream().filter(topic -> isRanked(topic, origin)).toList();
    if (!key.equals(WORK) || ranked.size() < 2) {
      return Optional.empty();
    }
    List<Topic> tied =
        ranked.reversed().stream().takeWhile(topic -> allTied(topic, origin)).toList();
    String verdict =
        tied.isEmpty()
            ? "can still be told apart at " + tick(ranked.getLast()) + ", the most measured."
            : "can no longer be told apart from " + tick(tied.getLast()) + " on.";
    return Optional.of("In " + name() + ", the implementations " + verdict);
  }

  private static boolean isRanked(Topic topic, Origin origin) {
    return topic.contest(origin, Topic.TOP).filter(Contest::isRanked).isPresent();
  }

  private static boolean allTied(Topic topic, Origin origin) {
    return topic.contest(origin, Topic.TOP).orElseThrow().standing(Standing.BEHIND).isEmpty();
  }
}
