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

  /** On our scheduler, a virtual thread's peer waits for that thread's own carrier. */
  private static final boolean PEER_IS_BEHIND = Boolean.getBoolean(WAKES_ON_OWN_CARRIER);

  /** Lower, and a peer that was just unparked does not arrive in time. Higher wastes CPU. */
  private static final int SPIN_NANOS = 6000;

  /** Lower, and reading the clock delays the sight of a wake-up. */
  private static final int LOOKS_A_READING = 16;

  /** Lower wastes CPU where tasks outnumber CPUs. Higher is slow to see that they no longer do. */
  private static final int MOST_SKIPS = 64;

  // Plain, and racy: they are only hints, and any value that was ever written will do.
  private int penalty;
  private int skipsLeft;

  @Override
  public Waiter newWaiter() {
    Parking hosted = hosted();
    return hosted == null ? new ThreadWaiter() : hosted.newWaiter();
  }

  @Override
  public boolean interrupted() {
    Parking hosted = hosted();
    return hosted == null ? Thread.interrupted() : hosted.interrupted();
  }

  private static @Nullable Parking hosted() {
    return Thread.currentThread() instanceof Host host ? host.parkingOfTask() : null;
  }

  private final class ThreadWaiter extends Waiter {
    private final Thread thread = Thread.currentThread();

    @Override
    public boolean await() {
      if (maySpin() && wokenWhileSpinning()) {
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
    protected Ending awaitUntil(long deadline) {
      if (maySpin() && wokenWhileSpinning()) {
        return Ending.WOKEN;
      }
      fallAsleep();
      return super.awaitUntil(deadline);
    }

    @Override
    protected void resume() {
      LockSupport.unpark(thread);
    }

    private boolean maySpin() {
      return SEVERAL_CPUS && !(PEER_IS_BEHIND && thread.isVirtual());
    }

    private boolean wokenWhileSpinning() {
      if (skipsLeft > 0) {
        skipsLeft--;
        return false;
      }
      if (wokenAtOnce() || wokenInTime()) {
        // Writing only on a change keeps the cache line shared.
        if (penalty != 0) {
          penalty = 0;
        }
        return true;
      }
      penalty = Math.min(MOST_SKIPS, 2 * penalty + 1);
      skipsLeft = penalty;
      return false;
    }

    private boolean wokenInTime() {
      long start = System.nanoTime();
      do {
        if (wokenAtOnce()) {
          return true;
        }
      } while (System.nanoTime() - start < SPIN_NANOS);
      return false;
    }

    private boolean wokenAtOnce() {
      for (int look = 0; look < LOOKS_A_READING; look++) {
        if (isWoken()) {
          return true;
        }
        Thread.onSpinWait();
      }
      return false;
    }
  }
}
