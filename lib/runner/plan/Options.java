package lib.runner.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import lib.cli.Percent;
import lib.results.Cell;
import lib.results.Meta;
import lib.runner.catalog.Names;
import lib.stats.Comparison;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what to measure, how much, and how to judge it. */
public final class Options {
  @Option(
      names = "--profile",
      paramLabel = "NAME",
      converter = Values.ProfileName.class,
      description =
          "quick (the default: 2 minutes), full (30 minutes), all (hours), or smoke (does it"
              + " work?).")
  Profile profile = Profile.QUICK;

  @Mixin public Choice choice = new Choice();

  @Option(
      names = "--against",
      paramLabel = "IMPL",
      description = "Show every cell as a ratio to this implementation, with a verdict.")
  @Nullable String rival;

  @Option(
      names = "--reps",
      paramLabel = "N",
      converter = Values.Count.class,
      description = "Exactly N runs for each cell. Default: until its place is known.")
  @Nullable Integer reps;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = Values.Budget.class,
      description = "Fit the measuring into this time, such as 90s, 10m or 1h.")
  @Nullable Duration budget;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = Values.Share.class,
      description = "Measure only the Ith of N shares of the plan. report.java joins them.")
  @Nullable Sharding shard;

  @Option(
      names = "--slice",
      paramLabel = "TIME",
      converter = Values.Slice.class,
      description =
          "How long a rival runs at a turn. Default: 20ms, where that changes no answer. With 0,"
              + " each runs unbroken.")
  @Nullable Duration slice;

  @Option(
      names = "--seed",
      paramLabel = "N",
      converter = Values.Seed.class,
      description = "Seeds the order of runs.")
  long seed = ThreadLocalRandom.current().nextLong(1_000_000);

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = Values.Timeout.class,
      description = "The longest that one run may take. Default: 5m.")
  public Duration timeout = Duration.ofMinutes(5);

  @Option(
      names = "--fail-on-regression",
      paramLabel = "PERCENT",
      converter = Percent.class,
      description = "Exit with 3 if a variant is worse than its base by more than this.")
  @Nullable Double thresholdPct;

  @Option(
      names = "--fail-on-unclear",
      description = "Fail unless every variant is the same as its base or faster.")
  boolean failOnUnclear;

  /** Present if these are the cells to plan, in place of those that the flags choose. */
  Optional<List<Cell>> cells = Optional.empty();

  /** What these flags gave when a result set was begun. */
  public Optional<Meta.Plan> begun = Optional.empty();

  /** Makes the flags plan these cells of an earlier run again, as far as they still can. */
  public void repeat(List<Cell> stored, Optional<Meta.Plan> plan) {
    cells = Optional.of(stored);
    begun = plan;
    // A ref such as HEAD may have moved on.
    for (Meta.ImplInfo impl : plan.map(Meta.Plan::impls).orElse(List.of())) {
      Meta.Variant variant = impl.variant();
      if (variant != null && variant.flag().equals("git-ref")) {
        choice.gitRefs.replaceAll(
            ref ->
                impl.name().endsWith("+" + Names.fold(ref.name()))
                    ? new Values.Named(ref.name(), variant.change())
                    : ref);
      }
    }
  }

  /** Its programs at the quick profile's pace, with the CPUs and warm-up of the typed flags. */
  public Options forProfiling(Choice typed) {
    Options other = new Options();
    other.choice = choice;
    choice.cpus = typed.cpus;
    choice.warmup = typed.warmup;
    return other;
  }

  /** Such as {@code full} or {@code full-shard-2-of-4}, for a folder's name. */
  public String kind() {
    return profile + (shard == null ? "" : "-shard-" + shard.index() + "-of-" + shard.count());
  }

  Optional<Double> gatePct() {
    return Optional.ofNullable(thresholdPct)
        .or(() -> Optional.of(Comparison.DEFAULT_THRESHOLD_PCT).filter(_ -> failOnUnclear));
  }
}
