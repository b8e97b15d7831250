package lib.harness;

import java.util.List;
import java.util.stream.IntStream;

/** The indices from {@code from} up to, but not including, {@code to}. */
public record Share(long from, long to) {
  /** Cuts 0..n-1 into contiguous shares. The first {@code n % parts} are one longer. */
  public static List<Share> split(long n, int parts) {
    return IntStream.range(0, parts)
        .mapToObj(part -> new Share(start(n, parts, part), start(n, parts, part + 1)))
        .toList();
  }

  private static long start(long n, int parts, int part) {
    return n / parts * part + Math.min(part, n % parts);
  }
}
