package tests.support;

/** Whether only the tests without {@link Slow} are running. One that lacks it by mistake fails. */
public final class FastTests {
  private static volatile boolean running;

  private FastTests() {}

  public static void begin() {
    running = true;
  }

  static boolean areRunning() {
    return running;
  }

  public static void refuse(String what) {
    if (running) {
      throw new AssertionError("a fast test cannot use " + what + "; mark this one @Slow");
    }
  }
}
