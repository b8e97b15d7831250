package lib.tuned.carriers;

/**
 * Takes over the polling of sockets as this class is initialized, which is when a virtual thread
 * first waits for one. The JDK's poller reads its two constants here.
 */
public final class FirstRead {
  /** A socket can be read, as in poll.h on Linux. */
  public static final short POLLIN = 1;

  /** A socket can be written. */
  public static final short POLLOUT = 4;

  static {
    try {
      JdkHook.ours().carriers.sockets.takeOver();
    } catch (Throwable e) {
      System.err.println("handoff-scheduler: the JDK's pollers stay (" + e + ")");
    }
  }

  private FirstRead() {}
}
