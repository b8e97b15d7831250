package lib.tuned.carriers;

import static lib.tuned.carriers.JdkHook.UNSAFE;
import static lib.tuned.carriers.JdkHook.fieldOf;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What the scheduler knows of the JDK's pollers on Linux. It has one epoll for all reads, in which
 * any number of threads can wait, and a bell that wakes one of them.
 */
final class Epoll {
  /** Lower costs more calls under load. Higher leaves less to a carrier that is idle. */
  static final int MOST_EVENTS = 64;

  private static final String POLLER = "sun.nio.ch.Poller";
  private static final String EPOLL = "sun.nio.ch.EPoll";
  private static final String EVENT_FD = "sun.nio.ch.EventFD";
  private static final int EPOLL_CTL_ADD = 1;

  /** EPOLLIN and EPOLLET: each ring is one event, and nobody has to read it. */
  private static final int EACH_RING = 1 | 1 << 31;

  /** The JDK makes a class for a handle at its 128th call, which a carrier must never do. */
  private static final int WARMING_CALLS = 130;

  private final Lookup trusted =
      (Lookup) JdkHook.read(fieldOf(Lookup.class.getName(), "IMPL_LOOKUP"));
  private final MethodHandle await = method(EPOLL, "wait");
  private final MethodHandle ring = MethodHandles.dropReturn(method(EVENT_FD, "set0"));
  private final int eventSize = (int) method(EPOLL, "eventSize").invokeExact();
  private final int descriptorOffset = (int) method(EPOLL, "dataOffset").invokeExact();
  private final Object poller;
  private final Object[] readPollers;
  private final int epoll;

  /** The descriptor that a ring reports. */
  final int bell = (int) method(EVENT_FD, "eventfd0").invokeExact();

  Epoll() throws Throwable {
    List<Object> arguments;
    if (Runtime.version().feature() == 21) {
      if (!(boolean) trusted.unreflectGetter(fieldOf(POLLER, "USE_DIRECT_REGISTER")).invoke()) {
        throw new UnsupportedOperationException("jdk.useDirectRegister is false");
      }
      readPollers = (Object[]) JdkHook.read(fieldOf(POLLER, "READ_POLLERS"));
      arguments = List.of(/* read */ true);
    } else {
      Object pollers = JdkHook.read(fieldOf(POLLER, "POLLERS"));
      readPollers =
          (Object[]) UNSAFE.getReference(pollers, offsetOf(POLLER + "$Pollers", "readPollers"));
      arguments = List.of(/* sub-poller */ false, /* read */ true);
    }
    poller =
        trusted
            .unreflectConstructor(Class.forName(EPOLL + "Poller").getDeclaredConstructors()[0])
            .invokeWithArguments(arguments);
    epoll = UNSAFE.getInt(poller, offsetOf(EPOLL + "Poller", "epfd"));
    method(EPOLL, "ctl").invoke(epoll, EPOLL_CTL_ADD, bell, EACH_RING);
    long events = newEvents();
    for (int call = 0; call < WARMING_CALLS; call++) {
      ring();
      if (await(events, 0) != 1 || descriptorAt(events, 0) != bell) {
        throw new UnsupportedOperationException("the bell is not heard");
      }
    }
    UNSAFE.freeMemory(events);
  }

  /** Has every later read wait here. The JDK's threads stay with the old, empty pollers. */
  void serve(Map<Integer, Thread> readers) throws ReflectiveOperationException {
    Field map = fieldOf(POLLER, "map");
    if (map.getType() != Map.class) {
      throw new NoSuchFieldException(map.toString());
    }
    UNSAFE.putReferenceVolatile(poller, UNSAFE.objectFieldOffset(map), readers);
    Arrays.fill(readPollers, poller);
  }

  /** The address of room for one thread's events. */
  long newEvents() {
    return UNSAFE.allocateMemory((long) MOST_EVENTS * eventSize);
  }

  /** Returns how many events there are, or less than 0 after a signal. */
  int await(long events, int timeoutMillis) {
    try {
      return (int) await.invokeExact(epoll, events, MOST_EVENTS, timeoutMillis);
    } catch (Throwable e) {
      UNSAFE.throwException(e);
      return 0;
    }
  }

  int descriptorAt(long events, int index) {
    return UNSAFE.getInt(events + (long) index * eventSize + descriptorOffset);
  }

  void ring() {
    try {
      ring.invokeExact(bell);
    } catch (Throwable e) {
      UNSAFE.throwException(e);
    }
  }

  private MethodHandle method(String owner, String name) throws ReflectiveOperationException {
    for (Method method : Class.forName(owner).getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        return trusted.unreflect(method);
      }
    }
    throw new NoSuchMethodException(name);
  }

  private static long offsetOf(String owner, String name) throws ReflectiveOperationException {
    return UNSAFE.objectFieldOffset(fieldOf(owner, name));
  }
}
