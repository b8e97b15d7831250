package lib.family;

import java.math.BigInteger;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** The right answer of a pass, and the arithmetic that definitions share. Sums wrap at 2^64. */
public record Expected(long ops, long checksum) {
  /** 0 + 1 + ... + (n - 1). */
  public static long triangle(long n) {
    return BigInteger.valueOf(n).multiply(BigInteger.valueOf(n - 1)).shiftRight(1).longValue();
  }

  /** Steps of splitmix64, by the JDK's own generator and so by none of the programs' code. */
  public static long splitMix(long value, long steps) {
    long mixed = value;
    for (long step = 0; step < steps; step++) {
      mixed = new SplittableRandom(mixed).nextLong();
    }
    return mixed;
  }

  /** The sum of 0..n-1, each after so many steps of splitmix64. */
  public static long mixedSum(long n, long steps) {
    if (steps == 0) {
      return triangle(n);
    }
    return LongStream.range(0, n).parallel().map(i -> splitMix(i, steps)).sum();
  }
}
