package lib.runner.plan;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.harness.Durations;
import lib.results.BadInput;
import lib.stats.Lead;
import lib.stats.Load;

/** The parameter {@code work} where it is a time or {@code auto}. Programs are only told steps. */
public final class Works {
  /** Where a search starts. */
  public static final long FIRST_NANOS = 1000;

  /** Work makes passes long, so they are cut to about this much of it. */
  private static final Duration IN_A_PASS = Duration.ofMillis(20);

  /** Fewer operations, and filling a channel's buffer would be much of a pass. */
  private static final long LEAST_IN_A_PASS = 10_000;

  /** A search needs many matches, and gains more from those than from long ones. */
  private static final int MEASURE_MS_IN_A_SEARCH = 400;

  private Works() {}

  static boolean isSearch(Family family, Work work) {
    return takesWork(family) && Load.AUTO.equals(work.params().get(Lead.WORK));
  }

  /** The trial that a search compares this one with. Empty for that trial itself. */
  public static Optional<Trial> rivalOf(Trial search, List<Trial> trials, Plan plan) {
    return trials.stream()
        .filter(other -> other.cell().equals(search.cell().on(plan.rival().orElseThrow())))
        .filter(other -> !other.equals(search))
        .findFirst();
  }

  static void requireRivals(List<Trial> trials, Options options) {
    for (Trial trial : trials) {
      if (!isSearch(trial.ofCase().family(), trial.work())) {
        continue;
      }
      String rival =
          options
              .rival()
              .orElseThrow(
                  () ->
                      new BadInput(
                          "--param work=auto needs --against IMPL, the rival to catch up with"));
      List<String> rivals =
          trials.stream()
              .filter(other -> other.cell().on("").equals(trial.cell().on("")))
              .map(other -> other.cell().impl())
              .toList();
      if (!rivals.contains(rival) || rivals.size() < 2) {
        throw new BadInput(
            "--param work=auto needs %s and another implementation in %s, which has %s"
                .formatted(rival, trial.ofCase().name(), String.join(", ", rivals)));
      }
    }
  }

  /** The trial as its program runs it, if its work is a time or is searched for. */
  static Trial inSteps(Trial trial, boolean sizeWasGiven, DoubleSupplier stepNanos) {
    Family family = trial.ofCase().family();
    Work work = trial.work();
    boolean searches = isSearch(family, work);
    OptionalLong nanos = takesWork(family) ? timeIn(work.param(Lead.WORK)) : OptionalLong.empty();
    if (!searches && nanos.isEmpty()) {
      return trial;
    }
    long least = sizeWasGiven ? work.size() : Math.min(work.size(), LEAST_IN_A_PASS);
    Trial whole = trial.doing(work, new PassSize(work.size(), least), trial.told());
    Trial timed = at(whole, nanos.orElse(FIRST_NANOS), stepNanos.getAsDouble());
    return searches
        ? whole.doing(work, whole.passSize(), timed.told()).timedFor(MEASURE_MS_IN_A_SEARCH)
        : timed;
  }

  /** The trial with so much work, and with passes of the same size for every rival. */
  public static Trial at(Trial trial, long nanos, double stepNanos) {
    PassSize sizes = trial.passSize();
    long size = Math.clamp(IN_A_PASS.toNanos() / nanos, sizes.least(), sizes.size());
    return trial.doing(
        new Work(trial.work().size(), with(trial.work().params(), Durations.format(nanos))),
        PassSize.fixed(size),
        with(trial.told(), Long.toString(Math.max(1, Math.round((double) nanos / stepNanos)))));
  }

  /** Empty for a count of steps. */
  private static OptionalLong timeIn(String value) {
    return value.matches("\\d+") ? OptionalLong.empty() : Durations.parse(value);
  }

  static boolean takesWork(Family family) {
    return family.parameters().contains(Parameter.work());
  }

  private static Map<String, String> with(Map<String, String> params, String work) {
    Map<String, String> changed = new TreeMap<>(params);
    changed.put(Lead.WORK, work);
    return changed;
  }
}
