package lib.runner.plan;

import lib.family.Family;
import lib.runner.catalog.Program;

/** The protocol's least passes of warm-up, its least and longest time, and the timed length. */
public record Pace(int warmupPasses, int warmupMs, int warmupMaxMs, int measureMs) {
  public static final Pace COLD = new Pace(0, 0, 0, 0);

  /** Long enough to meet a pause that comes once a second, in work that nobody has studied. */
  static final int USUAL_MS = 1000;

  /** A verdict needs a narrow interval, and contended passes vary more than processes do. */
  static final int BESIDE_A_VARIANT_MS = 2000;

  static final int BENCHMARK_MS = 500;

  private static final int JVM_WARMUP_MS = 800;
  private static final int JVM_WARMUP_MAX_MS = 3000;

  /** A JVM's start and end, and the last pass running over the timed length. */
  private static final int JVM_EXTRA_MS = 600;

  private static final int NATIVE_EXTRA_MS = 100;

  static Pace of(Family family, Program program, int passes, int measureMs) {
    // Coroutines inline into large methods, which C2 can still be compiling after 3 s.
    int patience = family.warmupPatience() * (program.language().equals("kotlin") ? 2 : 1);
    return program.needsLongWarmup()
        ? new Pace(passes, JVM_WARMUP_MS, JVM_WARMUP_MAX_MS * patience, measureMs)
        : new Pace(passes, 100, 400 * patience, measureMs);
  }

  public Pace timedFor(int ms) {
    return new Pace(warmupPasses, warmupMs, warmupMaxMs, ms);
  }

  /** For a first look, which gives no verdict. */
  public Pace shortened() {
    return new Pace(
        warmupPasses, warmupMs * 3 / 4, Math.min(warmupMaxMs, 2 * warmupMs), measureMs / 2);
  }

  /** A guess at the time until a program is warm, with that of its end. */
  long untimedMs(Program program) {
    int usualMax = Math.min(warmupMaxMs, JVM_WARMUP_MAX_MS);
    return (program.needsLongWarmup() ? JVM_EXTRA_MS : NATIVE_EXTRA_MS)
        + (3L * warmupMs + usualMax) / 4;
  }
}
