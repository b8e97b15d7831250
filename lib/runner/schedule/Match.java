package lib.runner.schedule;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;

/**
 * A fresh process for each of some rivals, which start in this order.
 *
 * @param number counted from 1 through the result set, as rounds are
 * @param turnLength zero if they run back to back
 * @param seed for the order of turns
 */
public record Match(int number, int round, List<Trial> trials, Duration turnLength, long seed) {
  /** Seeds that are close together would make a plain Random begin alike. */
  static Random randomFor(long seed, int number) {
    return new Random(new SplittableRandom(seed + 31L * number).nextLong());
  }

  /** In a random order that keeps variants next to their base, so they see the same machine. */
  public static <T> List<T> shuffled(List<T> rivals, Function<T, Trial> trialOf, Random random) {
    List<List<T>> kin = Plan.grouped(rivals, rival -> trialOf.apply(rival).baseCell());
    Collections.shuffle(kin, random);
    List<T> order = new ArrayList<>();
    for (List<T> baseAndVariants : kin) {
      Collections.shuffle(baseAndVariants, random);
      order.addAll(baseAndVariants);
    }
    return order;
  }

  /** The same rivals, one after another. */
  public Match unbroken() {
    return new Match(number, round, trials, Duration.ZERO, seed);
  }

  /** The parts that can be played and stored one by one: each trial, unless they take turns. */
  public List<Match> parts() {
    return turnLength.isPositive()
        ? List.of(this)
        : trials.stream()
            .map(trial -> new Match(number, round, List.of(trial), turnLength, seed))
            .toList();
  }

  public String label() {
    Trial first = trials.getFirst();
    return first.labelAmong(trials.size());
  }
}
