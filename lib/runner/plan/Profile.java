package lib.runner.plan;

import java.util.List;
import java.util.Locale;
import lib.family.Case;

/** How much is measured, and for how long. */
@SuppressWarnings("ImmutableEnumChecker") // Pace is a record of numbers.
public enum Profile {
  SMOKE(1, 0, Pace.COLD, Pace.COLD),
  QUICK(6, 1, new Pace(1500, 3000, 1000), new Pace(200, 1000, 500)),
  FULL(10, 1, new Pace(1500, 5000, 1000), new Pace(200, 1000, 1000));

  private static final List<String> QUICK_CASES =
      List.of("spsc", "mpmc", "pingpong", "spawn", "idle");

  /** Tuned Java never stands beside Go without tuned Go. */
  private static final List<String> QUICK_IMPLEMENTATIONS =
      List.of("platform", "virtual", "virtual-tuned", "go", "go+batch", "tokio");

  final int reps;
  final int warmupPasses;
  private final Pace jvm;
  private final Pace compiled;

  Profile(int reps, int warmupPasses, Pace jvm, Pace compiled) {
    this.reps = reps;
    this.warmupPasses = warmupPasses;
    this.jvm = jvm;
    this.compiled = compiled;
  }

  /** The protocol's least and longest warm-up, and its measuring time. */
  public record Pace(int warmupMs, int warmupMaxMs, int measureMs) {
    public static final Pace COLD = new Pace(0, 0, 0);
  }

  Pace pace(boolean longWarmup) {
    return longWarmup ? jvm : compiled;
  }

  boolean hasCase(String name) {
    return this != QUICK || QUICK_CASES.contains(name);
  }

  boolean hasImplementation(String name) {
    return this != QUICK || QUICK_IMPLEMENTATIONS.contains(name);
  }

  List<Long> sizesOf(Case spec) {
    return switch (this) {
      case SMOKE -> List.of(spec.sizes().smoke());
      case QUICK -> List.of(spec.sizes().quick());
      case FULL -> spec.sizes().full();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
