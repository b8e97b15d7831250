package lib.harness;

import java.lang.reflect.Method;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import jdk.jfr.Event;
import jdk.jfr.Name;

/**
 * Tells the flight recorder of virtual threads that wait for a lock, for which the JDK has no
 * event. It runs only in the run that records waits, which is no sample.
 */
public final class LockWatch {
  public static final String PROPERTY = "handoff.watchLocks";
  public static final String EXPORT = "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED";
  public static final String EVENT = "handoff.LockWait";

  /** The classes that a thread parks on while it waits for a lock. */
  public static final String LOCKS = ".*\\.(Reentrant|ReentrantReadWrite|Stamped)Lock(\\$.*)?";

  /** The classes whose frames are passed over in naming a place in a program. */
  public static final String OF_THE_JDK = "(java|jdk|sun)\\..*";

  private static final int MILLIS_BETWEEN_LOOKS = 5;

  /** With more, a look would take longer than the time between two. */
  private static final int MOST_THREADS = 10_000;

  /** A thread that was waiting at one look, and so counts as waiting until the next. */
  @Name(EVENT)
  static final class Seen extends Event {
    String frame = "";
    long nanos;
  }

  private LockWatch() {}

  static void watch() throws Exception {
    Class<?> container = Class.forName("jdk.internal.vm.ThreadContainer");
    Object root = Class.forName("jdk.internal.vm.ThreadContainers").getMethod("root").invoke(null);
    Listing listing = new Listing(container.getMethod("threads"), container.getMethod("children"));
    while (true) {
      long before = System.nanoTime();
      Thread.sleep(MILLIS_BETWEEN_LOOKS);
      long nanos = System.nanoTime() - before;
      listing
          .threadsIn(root)
          .limit(MOST_THREADS)
          .filter(thread -> thread.isVirtual() && waitsForLock(thread))
          .forEach(thread -> record(thread, nanos));
    }
  }

  private static boolean waitsForLock(Thread thread) {
    Object blocker = LockSupport.getBlocker(thread);
    return thread.getState() == Thread.State.BLOCKED
        || (blocker != null && blocker.getClass().getName().matches(LOCKS));
  }

  private static void record(Thread thread, long nanos) {
    Seen seen = new Seen();
    seen.nanos = nanos;
    seen.frame =
        Stream.of(thread.getStackTrace())
            .filter(frame -> !frame.getClassName().matches(OF_THE_JDK))
            .findFirst()
            .map(
                frame -> nameOf(frame.getClassName(), frame.getMethodName(), frame.getLineNumber()))
            .orElse("");
    seen.commit();
  }

  public static String nameOf(String type, String method, int line) {
    return type + "." + method + (line > 0 ? ":" + line : "");
  }

  /** The JDK's tree of executors and scopes, from which it makes its thread dumps. */
  private record Listing(Method threads, Method children) {
    Stream<Thread> threadsIn(Object container) {
      try {
        return Stream.concat(
            ((Stream<?>) threads.invoke(container)).map(Thread.class::cast),
            ((Stream<?>) children.invoke(container)).flatMap(this::threadsIn));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
