package lib.tuned.carriers;

import java.lang.reflect.Field;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.CarrierThread;
import jdk.internal.misc.InnocuousThread;
import jdk.internal.misc.Unsafe;
import lib.tuned.Nullable;

/**
 * What the scheduler knows of the insides of virtual threads. It replaces a constant, which holds
 * only because no code that reads it has been compiled yet.
 */
final class JdkHook {
  static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final JavaLangAccess THREADS = SharedSecrets.getJavaLangAccess();

  private JdkHook() {}

  /** If it throws, the JDK's scheduler is in place. */
  static void install() throws ReflectiveOperationException {
    Field scheduler = schedulerField();
    ForkJoinPool jdks = (ForkJoinPool) read(scheduler);
    if (jdks.getPoolSize() > 0) {
      throw new UnsupportedOperationException("an earlier agent has run virtual threads");
    }
    PoolFacade ours = new PoolFacade(jdks.getParallelism());
    write(scheduler, ours);
    boolean works = false;
    try {
      new Rehearsal().play(ours);
      works = true;
    } finally {
      if (!works) {
        write(scheduler, jdks);
      }
    }
    if (System.getProperty("os.name").equals("Linux")) {
      awaitFirstRead();
    }
  }

  static PoolFacade ours() throws ReflectiveOperationException {
    return (PoolFacade) read(schedulerField());
  }

  private static Field schedulerField() throws ReflectiveOperationException {
    return fieldOf("java.lang.VirtualThread", "DEFAULT_SCHEDULER");
  }

  private static void awaitFirstRead() {
    if (Runtime.version().feature() == 21) {
      // Otherwise a further thread for each poller registers the sockets. Later JDKs have none.
      System.getProperties().putIfAbsent("jdk.useDirectRegister", "true");
    }
    Module base = Object.class.getModule();
    Set<String> constants = Set.of("POLLIN", "POLLOUT");
    if (!Diversion.divert(
        base, "sun/nio/ch/Poller", "sun/nio/ch/Net", FirstRead.class, constants)) {
      UNSAFE.ensureClassInitialized(FirstRead.class);
    }
  }

  /** Starts a thread that keeps nothing of its maker's, such as a class loader. */
  static Thread startDaemon(String name, Runnable body) {
    Thread thread = InnocuousThread.newSystemThread(name, body, Thread.NORM_PRIORITY);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** The carrier under the caller, who may be a virtual thread. */
  static @Nullable Carrier currentCarrier() {
    return THREADS.currentCarrierThread() instanceof OwnThread thread ? thread.carrier : null;
  }

  /** JDK 21 hides a virtual thread from {@code currentThread} while it unparks another. */
  static boolean isMounted(Thread carrier) {
    return THREADS.getContinuation(carrier) != null;
  }

  /** The JDK makes up for blocking only on a thread of this class. */
  static final class OwnThread extends CarrierThread implements Carrier.ShowsWaiting {
    private static final long QUEUE =
        UNSAFE.objectFieldOffset(ForkJoinWorkerThread.class, "workQueue");

    private final Carrier carrier;
    private final Object unusedQueue = UNSAFE.getReference(this, QUEUE);
    private final long top = UNSAFE.objectFieldOffset(unusedQueue.getClass(), "top");

    OwnThread(ForkJoinPool pool, Carrier carrier) {
      super(pool);
      this.carrier = carrier;
    }

    @Override
    public void run() {
      carrier.workForEver();
    }

    /**
     * On JDK 25, a SynchronousQueue or an Exchanger spins for its partner unless this queue seems
     * to hold a task. A partner that waits on the same carrier cannot come meanwhile.
     */
    @Override
    public void showWaiting(boolean any) {
      UNSAFE.putInt(unusedQueue, top, any ? 1 : 0);
    }

    /** With 0, the JDK would wrap each yield in a ForkJoinTask. */
    @Override
    public int getQueuedTaskCount() {
      return 1;
    }
  }

  static Field fieldOf(String owner, String name) throws ReflectiveOperationException {
    return Class.forName(owner).getDeclaredField(name);
  }

  static Object read(Field constant) {
    return UNSAFE.getReference(
        UNSAFE.staticFieldBase(constant), UNSAFE.staticFieldOffset(constant));
  }

  private static void write(Field constant, Object value) {
    UNSAFE.putReferenceVolatile(
        UNSAFE.staticFieldBase(constant), UNSAFE.staticFieldOffset(constant), value);
  }
}
