import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** What must still get through while the only carrier is taken. */
class Crowded {
  private static Socket near;
  private static Socket far;

  public static void main(String[] scenarios) throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      far = new Socket(listener.getInetAddress(), listener.getLocalPort());
      far.setTcpNoDelay(true);
      near = listener.accept();
    }
    for (String scenario : scenarios) {
      Crowded.class.getDeclaredMethod(scenario).invoke(null);
      System.out.println(scenario);
    }
  }

  static void aYieldLetsInAThreadFromOutside() throws Exception {
    for (int round = 0; round < 5; round++) {
      Thread outsider = Thread.ofVirtual().unstarted(() -> {});
      requireFewYields(outsider, outsider::start);
    }
  }

  static void aYieldLetsInAReader() throws Exception {
    for (int round = 0; round < 5; round++) {
      requireFewYields(waiting(Crowded::read), Crowded::write);
    }
  }

  /** Counts the yields from when a platform thread has made the other ready until it has ended. */
  private static void requireFewYields(Thread other, Runnable makeReady) throws Exception {
    AtomicInteger yields = new AtomicInteger();
    Thread.startVirtualThread(
            () -> {
              Thread helper = Thread.ofPlatform().start(makeReady);
              while (helper.isAlive()) {
                Thread.onSpinWait();
              }
              for (; other.isAlive(); yields.incrementAndGet()) {
                for (long until = System.nanoTime() + 2_000_000; System.nanoTime() < until; ) {
                  Thread.onSpinWait();
                }
                Thread.yield();
              }
            })
        .join();
    if (yields.get() > 30) {
      throw new AssertionError(yields + " yields");
    }
  }

  /** No carrier is left to poll. */
  static void aPinnedThreadReads() throws Exception {
    Thread reader = waiting(Pinning::new);
    write();
    reader.join();
  }

  /** A thread cannot leave its carrier while it initializes a class. */
  private static final class Pinning {
    static {
      read();
    }
  }

  /** A reader is woken although every monitor in the poller's table is held. */
  static void pollingTakesNoMonitor() throws Exception {
    Thread reader = waiting(Crowded::read);
    Class<?> pollers = Class.forName("sun.nio.ch.Poller");
    Object poller = ((List<?>) pollers.getMethod("readPollers").invoke(null)).getFirst();
    Field table = pollers.getDeclaredField("map");
    table.setAccessible(true);
    List<Object> parts = new ArrayList<>(List.of(table.get(poller)));
    for (int i = 0; i < parts.size(); i++) {
      for (Object part : partsOf(parts.get(i))) {
        if (part != null && parts.stream().noneMatch(known -> known == part)) {
          parts.add(part);
        }
      }
    }
    if (!parts.removeIf(part -> part == reader)) {
      throw new AssertionError("the reader is not in that table");
    }
    holding(parts, reader);
  }

  private static List<Object> partsOf(Object whole) throws IllegalAccessException {
    if (whole instanceof Object[] array) {
      return Arrays.asList(array);
    }
    if (whole instanceof Thread) {
      return List.of();
    }
    List<Object> parts = new ArrayList<>();
    for (Field field : whole.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
        parts.add(field.get(whole));
      }
    }
    return parts;
  }

  private static void holding(List<Object> monitors, Thread reader) throws Exception {
    if (monitors.isEmpty()) {
      write();
      reader.join();
    } else {
      synchronized (monitors.getFirst()) {
        holding(monitors.subList(1, monitors.size()), reader);
      }
    }
  }

  private static Thread waiting(Runnable body) throws InterruptedException {
    Thread thread = Thread.startVirtualThread(body);
    while (thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    return thread;
  }

  private static void read() {
    try {
      near.getInputStream().read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write() {
    try {
      far.getOutputStream().write(1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
