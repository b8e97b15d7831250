package lib.stats;

/** How far apart two rivals are at one amount of work. The search and the reports both use it. */
public record Lead(Shift shift) {
  public static final String WORK = "work";

  /** A lead under this no longer matters. */
  public static final int SMALL_PCT = 10;

  private static final double SMALL = 1 + SMALL_PCT / 100.0;

  /** By the ratio alone, however few the runs. */
  public boolean seemsLarge() {
    return !isSmall(shift.ratio());
  }

  public boolean isSurelyLarge() {
    return hasInterval() && (shift.low() > SMALL || shift.high() < 1 / SMALL);
  }

  /** A lead that is merely undecided is not small. */
  public boolean isSurelySmall() {
    return hasInterval() && isSmall(shift.low()) && isSmall(shift.high());
  }

  private boolean hasInterval() {
    return Math.min(shift.runs(), shift.baseRuns()) >= Sample.LEAST_FOR_INTERVAL;
  }

  private static boolean isSmall(double ratio) {
    return ratio <= SMALL && ratio >= 1 / SMALL;
  }
}
