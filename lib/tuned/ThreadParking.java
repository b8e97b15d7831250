package lib.tuned;

import java.util.concurrent.locks.LockSupport;

/**
 * Blocks a platform or virtual thread: it spins briefly, then parks.
 *
 * <p>Spinning pays only while the peer is running on another CPU. So each spin that fails doubles
 * the number of waits that go without one, and a spin that succeeds ends that.
 */
final class ThreadParking implements Parking {
  private static final boolean SEVERAL_CPUS = Runtime.getRuntime().availableProcessors() > 1;

  /** Lower, and a peer that was just unparked does not arrive in time. Higher wastes CPU. */
  private static final int SPINS = 256;

  /** Lower wastes CPU where tasks outnumber CPUs. Higher is slow to see that they no longer do. */
  private static final int MOST_SKIPS = 64;

  // Only hints, so races on them do no harm.
  private int penalty;
  private int skipsLeft;

  @Override
  public Waiter newWaiter() {
    return new ThreadWaiter();
  }

  private final class ThreadWaiter extends Waiter {
    private final Thread thread = Thread.currentThread();

    @Override
    public boolean await() {
      if (SEVERAL_CPUS && wokenWhileSpinning()) {
        return true;
      }
      fallAsleep();
      while (!isWoken()) {
        if (Thread.interrupted()) {
          return false;
        }
        LockSupport.park();
      }
      return true;
    }

    @Override
    protected void resume() {
      LockSupport.unpark(thread);
    }

    private boolean wokenWhileSpinning() {
      if (skipsLeft > 0) {
        skipsLeft--;
        return false;
      }
      for (int spin = 0; spin < SPINS; spin++) {
        if (isWoken()) {
          // Writing only on a change keeps the cache line shared.
          if (penalty != 0) {
            penalty = 0;
          }
          return true;
        }
        Thread.onSpinWait();
      }
      penalty = Math.min(MOST_SKIPS, 2 * penalty + 1);
      skipsLeft = penalty;
      return false;
    }
  }
}
