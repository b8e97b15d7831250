package lib.runner.schedule;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Sample;

/**
 * Shares out the time that is left, once every cell has its least runs. It is made anew for each
 * round, in which every cell with a share plays once.
 */
final class Allotment {
  private final StopRule rule;
  private final History history;
  private final Map<Trial, Integer> moreRuns = new HashMap<>();
  private Duration granted = Duration.ZERO;

  Allotment(StopRule rule, History history, List<Trial> inPlay, Duration left) {
    this.rule = rule;
    this.history = history;
    Plan plan = rule.plan;
    List<Pairs.Open> open =
        new Pairs(plan, history)
            .open(true).stream()
                .filter(pair -> roomOf(pair) > 0)
                .sorted(Comparator.comparing(pair -> costOf(wishOf(pair))))
                .toList();

    // Variants ignore the profile's time limit; only --budget stops them.
    Duration always = plan.budget().isPresent() ? left : Duration.ofSeconds(Long.MAX_VALUE);
    for (Pairs.Open pair : open.stream().filter(Pairs.Open::ofVariant).toList()) {
      grantAllOrOne(pair, always);
    }
    for (List<Trial> rivals : Plan.rivalsAmong(inPlay)) {
      if (rivals.size() == 1) {
        grant(upTo(plan.profile().runsAlone, rivals), always);
      }
    }

    // Six runs give a cell an interval, and let it serve as a --baseline later.
    grant(upTo(Sample.LEAST_FOR_INTERVAL, inPlay), left);
    for (Pairs.Open pair : open) {
      if (pair.moreMatches() <= roomOf(pair)) {
        grant(wishOf(pair), left);
      }
    }
    for (Trial trial : inPlay.stream().sorted(Comparator.comparing(history::cost)).toList()) {
      grant(upTo(Sample.LEAST_FOR_INTERVAL, List.of(trial)), left);
    }
    open.forEach(pair -> grantAllOrOne(pair, left));
  }

  StopRule.Due due() {
    List<Trial> trials =
        rule.plan.trials().stream().filter(trial -> moreRuns.getOrDefault(trial, 0) > 0).toList();
    return new StopRule.Due(
        trials, moreRuns.values().stream().mapToInt(Integer::intValue).sum(), granted);
  }

  private void grantAllOrOne(Pairs.Open pair, Duration limit) {
    grant(wishOf(pair), limit);
    grant(Map.of(pair.one(), 1, pair.other(), 1), limit);
  }

  /** Grants all of the runs if they fit the limit, and else none. Earlier grants count. */
  private void grant(Map<Trial, Integer> wish, Duration limit) {
    Duration withIt = granted.plus(costOf(wish));
    if (withIt.compareTo(limit) <= 0) {
      granted = withIt;
      wish.forEach((trial, runs) -> moreRuns.merge(trial, runs, Math::max));
    }
  }

  private Duration costOf(Map<Trial, Integer> wish) {
    Duration cost = Duration.ZERO;
    for (Map.Entry<Trial, Integer> one : wish.entrySet()) {
      int added = Math.max(0, one.getValue() - moreRuns.getOrDefault(one.getKey(), 0));
      cost = cost.plus(history.cost(one.getKey()).multipliedBy(added));
    }
    return cost;
  }

  private Map<Trial, Integer> wishOf(Pairs.Open pair) {
    int runs = (int) Math.clamp(pair.moreMatches(), 1, roomOf(pair));
    return Map.of(pair.one(), runs, pair.other(), runs);
  }

  private Map<Trial, Integer> upTo(int runs, List<Trial> trials) {
    Map<Trial, Integer> wish = new HashMap<>();
    trials.forEach(trial -> wish.put(trial, Math.max(0, runs - history.roundsPlayed(trial))));
    return wish;
  }

  private int roomOf(Pairs.Open pair) {
    return Math.min(roomOf(pair.one()), roomOf(pair.other()));
  }

  private int roomOf(Trial trial) {
    return rule.mostRuns(trial) - history.roundsPlayed(trial);
  }
}
