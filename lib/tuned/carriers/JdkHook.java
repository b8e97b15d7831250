package lib.tuned.carriers;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.CarrierThread;
import jdk.internal.misc.Unsafe;
import lib.tuned.Nullable;
import lib.tuned.Parking;

/**
 * All that the scheduler knows of the JDK's insides. No class is rewritten. Two constants are
 * replaced, which holds only because no code that reads them has been compiled yet.
 */
final class JdkHook {
  private static final String POLLER = "sun.nio.ch.Poller";
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final JavaLangAccess THREADS = SharedSecrets.getJavaLangAccess();

  private JdkHook() {}

  static void install() throws Throwable {
    Field scheduler = fieldOf("java.lang.VirtualThread", "DEFAULT_SCHEDULER");
    ForkJoinPool jdks = (ForkJoinPool) read(scheduler);
    if (jdks instanceof PoolFacade) {
      return;
    }
    if (jdks.getPoolSize() > 0) {
      throw new UnsupportedOperationException("an earlier agent has run virtual threads");
    }
    PoolFacade ours = new PoolFacade(jdks.getParallelism());
    UNSAFE.putReferenceVolatile(
        UNSAFE.staticFieldBase(scheduler), UNSAFE.staticFieldOffset(scheduler), ours);
    System.setProperty(Parking.WAKES_ON_OWN_CARRIER, "true");
    if (System.getProperty("os.name").equals("Linux")) {
      takeOverReadPolling(ours.carriers.sockets);
    }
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
      carrier.work();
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

  /** Has every read wait in one new poller. The JDK's threads stay with the old, empty ones. */
  private static void takeOverReadPolling(Sockets sockets) throws Throwable {
    var trusted = (Lookup) read(fieldOf(Lookup.class.getName(), "IMPL_LOOKUP"));
    Object readPollers;
    List<Object> arguments;
    if (Runtime.version().feature() == 21) {
      // Otherwise a further thread for each poller registers the sockets. Later JDKs have none.
      System.getProperties().putIfAbsent("jdk.useDirectRegister", "true");
      if (!(boolean) trusted.unreflectGetter(fieldOf(POLLER, "USE_DIRECT_REGISTER")).invoke()) {
        return;
      }
      readPollers = read(fieldOf(POLLER, "READ_POLLERS"));
      arguments = List.of(/* read */ true);
    } else {
      MethodHandle getter = trusted.unreflectGetter(fieldOf(POLLER + "$Pollers", "readPollers"));
      readPollers = getter.invoke(read(fieldOf(POLLER, "POLLERS")));
      arguments = List.of(/* sub-poller */ false, /* read */ true);
    }
    Class<?> epoll = Class.forName("sun.nio.ch.EPollPoller");
    Object poller =
        trusted
            .unreflectConstructor(epoll.getDeclaredConstructors()[0])
            .invokeWithArguments(arguments);
    sockets.start(trusted.bind(poller, "poll", MethodType.methodType(int.class, int.class)));
    Arrays.fill((Object[]) readPollers, poller);
  }

  private static Field fieldOf(String owner, String name) throws ReflectiveOperationException {
    return Class.forName(owner).getDeclaredField(name);
  }

  private static Object read(Field constant) {
    return UNSAFE.getReference(
        UNSAFE.staticFieldBase(constant), UNSAFE.staticFieldOffset(constant));
  }
}
