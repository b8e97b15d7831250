import java.lang.reflect.Field;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicInteger;

/** Throws errors into the carriers between turns, wherever they look at the inbox. */
class Sabotaged {
  private static final int ERRORS = 60;
  private static final AtomicInteger LOOKS = new AtomicInteger();

  /** A prime, so that the errors fall on every kind of look. */
  private static final int LOOKS_AN_ERROR = 13;

  public static void main(String[] args) throws Exception {
    Thread.startVirtualThread(() -> {}).join();
    Unchanged.fallsAsleep();
    Object facade = field(Class.forName("java.lang.VirtualThread"), "DEFAULT_SCHEDULER").get(null);
    Object carriers = field(facade.getClass(), "carriers").get(facade);
    field(carriers.getClass(), "inbox").set(carriers, new FailingInbox());
    while (LOOKS.get() < ERRORS * LOOKS_AN_ERROR) {
      Thread.startVirtualThread(Thread::yield).join();
    }
    Unchanged.aSpinningWakerStarvesNobody();
    Unchanged.fallsAsleep();
    System.out.println("survived");
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static final class FailingInbox extends ConcurrentLinkedQueue<Runnable> {
    @Override
    public Runnable poll() {
      failNowAndThen();
      return super.poll();
    }

    @Override
    public boolean isEmpty() {
      failNowAndThen();
      return super.isEmpty();
    }

    private static void failNowAndThen() {
      if (Thread.currentThread() instanceof ForkJoinWorkerThread) {
        int look = LOOKS.incrementAndGet();
        if (look % LOOKS_AN_ERROR == 0 && look <= ERRORS * LOOKS_AN_ERROR) {
          throw new OutOfMemoryError("planted");
        }
      }
    }
  }
}
