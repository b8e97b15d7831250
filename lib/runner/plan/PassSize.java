package lib.runner.plan;

import java.time.Duration;

/**
 * The size that a program is told. It is less than its cell's for a slow rival, where the rate does
 * not depend on the size: long passes would make its turns and its warm-up long.
 *
 * @param least how far it may be shortened
 */
public record PassSize(long size, long least) {
  /** A pass stays this long, so that starting its tasks is under about 2% of it. */
  private static final Duration SHORTEST = Duration.ofMillis(25);

  public static PassSize fixed(long size) {
    return new PassSize(size, size);
  }

  /** Halves it for as long as it may, given how long a pass of this size takes. */
  public PassSize shortened(double passNanos) {
    boolean halve = size / 2 >= least && passNanos / 2 >= SHORTEST.toNanos();
    return halve ? new PassSize(size / 2, least).shortened(passNanos / 2) : this;
  }
}
