package lib.harness;

/** The suite's unit of CPU work: steps of splitmix64, each of which needs the one before. */
public final class SplitMix {
  private static final int CALIBRATION_STEPS = 200_000;

  /** Enough for the loop to be compiled, and for one try to go undisturbed. */
  private static final int CALIBRATION_TRIES = 200;

  private SplitMix() {}

  /** The nanoseconds of a step on this machine: the least of many tries, since noise only adds. */
  public static double stepNanos() {
    long least = Long.MAX_VALUE;
    long value = 1;
    for (int attempt = 0; attempt < CALIBRATION_TRIES; attempt++) {
      long start = System.nanoTime();
      value = mix(value, CALIBRATION_STEPS);
      // Using the value keeps the compiler from dropping the loop.
      least = Math.min(least, System.nanoTime() - start + (value & 1));
    }
    return (double) least / CALIBRATION_STEPS;
  }

  public static long mix(long value, int steps) {
    long z = value;
    for (int step = 0; step < steps; step++) {
      z += 0x9E3779B97F4A7C15L;
      z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
      z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
      z ^= z >>> 31;
    }
    return z;
  }
}
