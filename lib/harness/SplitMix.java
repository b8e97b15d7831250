package lib.harness;

/** The suite's unit of CPU work: steps of splitmix64, each of which needs the one before. */
public final class SplitMix {
  private SplitMix() {}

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
