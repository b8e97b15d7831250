package lib.harness;

import java.io.Serializable;

/**
 * The stretches of a tool that cannot be cut into turns: their numbers and their lengths. A length
 * of 0 is not known beforehand.
 */
public record OwnStretches(int warmups, long warmupMillis, int timed, long timedMillis)
    implements Serializable {
  /**
   * As many as suit a run with these times. They cannot stop once they have settled, so they get a
   * third of the longest warm-up. They meet more noise than turns do, so they are timed for longer.
   */
  public OwnStretches within(long warmupMaxMs, long measureMs) {
    return new OwnStretches(
        filling(warmupMaxMs / 3, warmups, warmupMillis),
        warmupMillis,
        filling(4 * measureMs, timed, timedMillis),
        timedMillis);
  }

  public long millis() {
    return warmups * warmupMillis + timed * timedMillis;
  }

  private static int filling(long millis, int most, long each) {
    return each == 0 ? most : (int) Math.min(most, Math.ceilDiv(millis, each));
  }
}
