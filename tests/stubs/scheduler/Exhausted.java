import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A program that runs out of stack or heap, and goes on. It hangs if the scheduler does not. */
class Exhausted {
  /** Far enough from the end of the stack that a wake-up succeeds, in the interpreter too. */
  private static final int DEPTHS = 120;

  private static volatile Object[] hoard;
  private static volatile boolean full;
  private static int framesToUnwind;

  public static void main(String[] scenarios) throws Exception {
    // With a full heap, this class could not be looked up.
    LockSupport.unpark(null);
    for (String scenario : scenarios) {
      Exhausted.class.getDeclaredMethod(scenario).invoke(null);
      System.out.println(scenario);
    }
  }

  static void overflowInAVirtualThread() throws Exception {
    overflowAtEveryDepth(Thread.ofVirtual());
  }

  static void overflowInAPlatformThread() throws Exception {
    overflowAtEveryDepth(Thread.ofPlatform());
  }

  /** The JDK itself may lose the thread that is being woken, but no other. */
  private static void overflowAtEveryDepth(Thread.Builder waker) throws Exception {
    AtomicInteger wakings = new AtomicInteger();
    for (int depth = 0; depth < DEPTHS; depth++) {
      Thread first = parked(() -> {});
      Thread second = parked(() -> {});
      Runnable wake =
          () -> {
            LockSupport.unpark(first);
            LockSupport.unpark(second);
            wakings.incrementAndGet();
          };
      bothCarriersWork();
      // Time for the carriers to fall asleep, so that one has to be woken.
      Thread.sleep(1);
      // The first round loads what the later ones need.
      framesToUnwind = DEPTHS - depth;
      waker.start(() -> nearTheEnd(wake)).join();
    }
    bothCarriersWork();
    if (wakings.get() == 0 || wakings.get() == DEPTHS) {
      throw new AssertionError("the depths missed the overflow: " + wakings);
    }
  }

  private static void nearTheEnd(Runnable action) {
    try {
      nearTheEnd(action);
    } catch (StackOverflowError end) {
      if (--framesToUnwind > 0) {
        throw end;
      }
      try {
        action.run();
      } catch (StackOverflowError expected) {
        // At some depths.
      }
    }
  }

  static void fullHeapWhileIdle() throws Exception {
    bothCarriersWork();
    Thread hoarder = Thread.startVirtualThread(Exhausted::fillHeap);
    while (hoarder.isAlive()) {
      Thread.onSpinWait();
    }
    // The carriers now search, and fall asleep.
    LockSupport.parkNanos(100_000_000);
    hoard = null;
    bothCarriersWork();
  }

  /** With the heap full, one thread wakes more than its carrier's queue holds. */
  static void fullHeapWhileAQueueGrows() throws Exception {
    AtomicInteger ended = new AtomicInteger();
    Thread[] sleepers = new Thread[400];
    for (int i = 0; i < sleepers.length; i++) {
      sleepers[i] = parked(ended::incrementAndGet);
    }
    AtomicInteger refused = new AtomicInteger();
    AtomicInteger woken = new AtomicInteger();
    Thread waker =
        Thread.startVirtualThread(
            () -> {
              fillHeap();
              for (Thread sleeper : sleepers) {
                try {
                  LockSupport.unpark(sleeper);
                } catch (OutOfMemoryError e) {
                  // JDK 21 gives up on that thread. JDK 25 tries again.
                  refused.incrementAndGet();
                }
                woken.incrementAndGet();
              }
            });
    int before = -1;
    while (!full || woken.get() > before) {
      before = full ? woken.get() : -1;
      LockSupport.parkNanos(300_000_000);
    }
    hoard = null;
    waker.join();
    while (ended.get() + refused.get() < sleepers.length) {
      Thread.sleep(1);
    }
  }

  private static void fillHeap() {
    for (int size = 1 << 16; size > 0; size /= 16) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = hoard;
          hoard = more;
        }
      } catch (OutOfMemoryError expected) {
        // Smaller pieces may still fit.
      }
    }
    full = true;
  }

  private static Thread parked(Runnable then) {
    Thread thread =
        Thread.startVirtualThread(
            () -> {
              LockSupport.park();
              then.run();
            });
    while (thread.getState() != Thread.State.WAITING) {
      Thread.yield();
    }
    return thread;
  }

  /** A thread from outside starts another, which only a second carrier can run. */
  private static void bothCarriersWork() throws InterruptedException {
    Thread.startVirtualThread(
            () -> {
              Thread other = Thread.startVirtualThread(() -> {});
              while (other.isAlive()) {
                Thread.onSpinWait();
              }
            })
        .join();
  }
}
