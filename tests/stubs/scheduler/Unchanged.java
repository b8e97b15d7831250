import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** A program that knows nothing of the scheduler. It prints each scenario's name once it holds. */
class Unchanged {
  private static final ThreadLocal<Integer> OWN = new ThreadLocal<>();

  public static void main(String[] scenarios) throws Exception {
    for (String scenario : scenarios) {
      Unchanged.class.getDeclaredMethod(scenario).invoke(null);
      System.out.println(scenario);
    }
  }

  static void runsOnOurCarriers() throws Exception {
    start(() -> 0).get();
    require(carriers().stream().anyMatch(one -> one.getClass().getName().startsWith("lib.tuned")));
    require(carriers().stream().allMatch(one -> one.getClass().getName().startsWith("lib.tuned")));
  }

  static void sockets() throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      Future<Socket> accepted = start(listener::accept);
      Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
      Socket server = accepted.get();
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      start(() -> server.getInputStream().transferTo(server.getOutputStream()));
      require(start(() -> echoed(client, 3000)).get());
      // More than the buffers hold, so that a write has to wait too.
      start(() -> written(client, new byte[30 << 20]));
      require(start(() -> client.getInputStream().readNBytes(30 << 20).length).get() == 30 << 20);
      client.setSoTimeout(5);
      require(failure(start(client.getInputStream()::read)) instanceof SocketTimeoutException);
      client.setSoTimeout(0);
      Future<Integer> read = start(client.getInputStream()::read);
      Thread.sleep(5);
      client.close();
      require(failure(read) instanceof IOException);
    }
  }

  private static boolean echoed(Socket client, int trips) throws Exception {
    for (int trip = 0; trip < trips; trip++) {
      client.getOutputStream().write(trip);
      require(client.getInputStream().read() == trip % 256);
      // Pauses of any length make the carriers and the poller's thread hand over to each other.
      LockSupport.parkNanos(trip % 10 == 0 ? trip * 100 : 0);
    }
    return true;
  }

  private static boolean written(Socket socket, byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
    return true;
  }

  static void monitors() throws Exception {
    int[] turn = {0};
    all(
        8,
        own -> {
          for (int round = 0; round < 200; round++) {
            synchronized (turn) {
              while (turn[0] % 8 != own) {
                turn.wait(own % 2);
              }
              turn[0]++;
              turn.notifyAll();
            }
          }
        });
    require(turn[0] == 1600);
  }

  /** From JDK 24 on, those that wait for the monitor must leave the carriers to its owner. */
  static void sleepsInAMonitor() throws Exception {
    Object monitor = new Object();
    all(
        100,
        own -> {
          synchronized (monitor) {
            Thread.sleep(1);
          }
        });
  }

  static void servesJmx() {
    require(
        Thread.getAllStackTraces().keySet().stream()
            .anyMatch(thread -> thread.getName().startsWith("RMI TCP Accept")));
  }

  static void timersAndThreadLocals() throws Exception {
    Thread forEver = Thread.ofVirtual().start(() -> LockSupport.parkNanos(Long.MAX_VALUE));
    all(
        2000,
        own -> {
          OWN.set(own);
          long start = System.nanoTime();
          Thread.sleep(own % 20);
          require(System.nanoTime() - start >= own % 20 * 1_000_000L && OWN.get() == own);
        });
    require(forEver.isAlive());
    forEver.interrupt();
    forEver.join();
  }

  static void dumpsAndRecordings() throws Exception {
    try (Recording recording = new Recording()) {
      recording.enable("jdk.VirtualThreadStart");
      recording.start();
      Thread parked = Thread.ofVirtual().name("look-for-me").start(LockSupport::park);
      while (parked.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
      Path dump = Files.createTempDirectory(Path.of(""), "dump").resolve("all").toAbsolutePath();
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
      require(Files.readString(dump).contains("look-for-me"));
      recording.dump(dump);
      require(
          RecordingFile.readAllEvents(dump).stream()
              .anyMatch(event -> event.getThread().getJavaName().equals("look-for-me")));
    }
  }

  /** More threads block in the kernel than there are carriers, and only another can free them. */
  static void makesUpForBlocking() throws Exception {
    List<Process> cats = new ArrayList<>();
    List<Future<Integer>> reads = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      cats.add(new ProcessBuilder("cat").start());
      reads.add(start(cats.getLast().getInputStream()::read));
    }
    all(5, own -> cats.get(own).getOutputStream().close());
    for (Future<Integer> read : reads) {
      require(read.get() == -1);
    }
    // The spare carriers then stand down.
    AtomicInteger running = new AtomicInteger();
    int allowed = Integer.getInteger("jdk.virtualThreadScheduler.parallelism");
    fallsAsleep();
    all(
        50,
        own -> {
          require(running.incrementAndGet() <= allowed);
          for (long until = System.nanoTime() + 500_000; System.nanoTime() < until; ) {
            Thread.onSpinWait();
          }
          running.decrementAndGet();
        });
  }

  /** Neither a thread from inside nor one from outside waits for ever behind a busy pair. */
  static void aPairStarvesNobody() throws Exception {
    BlockingQueue<Boolean> there = new SynchronousQueue<>();
    BlockingQueue<Boolean> back = new SynchronousQueue<>();
    AtomicInteger others = new AtomicInteger();
    all(
        3,
        own -> {
          if (own == 0) {
            start(others::incrementAndGet);
            Thread.ofPlatform().start(() -> start(others::incrementAndGet));
            for (; others.get() < 2; back.take()) {
              there.put(true);
            }
            there.put(false);
          } else if (own == 1) {
            while (there.take()) {
              back.put(true);
            }
          }
        });
  }

  /** It needs two carriers. The other one is first idle, and then never runs out of work. */
  static void aSpinningWakerStarvesNobody() throws Exception {
    wakeAndSpin();
    Thread yielder =
        Thread.startVirtualThread(
            () -> {
              while (!Thread.interrupted()) {
                Thread.yield();
              }
            });
    wakeAndSpin();
    yielder.interrupt();
  }

  private static void wakeAndSpin() throws Exception {
    for (int round = 0; round < 100; round++) {
      AtomicBoolean ran = new AtomicBoolean();
      CompletableFuture<Boolean> go = new CompletableFuture<>();
      start(() -> ran.getAndSet(go.get()));
      Thread.sleep(round % 3);
      all(
          1,
          own -> {
            go.complete(true);
            while (!ran.get()) {
              Thread.onSpinWait();
            }
          });
    }
  }

  /** Each message is passed on a number of times, between threads that wait in every way. */
  static void storm() throws Exception {
    BlockingQueue<Integer> messages = new ArrayBlockingQueue<>(40);
    AtomicInteger hops = new AtomicInteger();
    for (int message = 0; message < 40; message++) {
      messages.add(1000);
    }
    all(
        200,
        own -> {
          Random random = new Random(own);
          while (hops.get() < 40 * 1000) {
            Integer left = messages.poll(random.nextInt(2000), TimeUnit.MICROSECONDS);
            if (left != null && left > 0) {
              switch (random.nextInt(20)) {
                case 0 -> Thread.yield();
                case 1 -> LockSupport.parkNanos(random.nextInt(100_000));
                case 2 -> all(random.nextInt(30), child -> Thread.yield());
                default -> Thread.onSpinWait();
              }
              hops.incrementAndGet();
              messages.put(left - 1);
            }
          }
        });
    require(hops.get() == 40 * 1000);
  }

  static void forgetsEndedThreads() throws Exception {
    List<WeakReference<Thread>> ended = new ArrayList<>();
    all(
        1,
        own -> {
          for (int i = 0; i < 1000; i++) {
            ended.add(new WeakReference<>(Thread.startVirtualThread(Thread::yield)));
          }
        });
    while (ended.stream().anyMatch(thread -> thread.get() != null)) {
      System.gc();
    }
  }

  /** It ends once no thread of the scheduler uses any CPU. */
  static void fallsAsleep() throws Exception {
    long before;
    do {
      before = schedulersCpuTime();
      Thread.sleep(20);
    } while (schedulersCpuTime() != before);
  }

  private static long schedulersCpuTime() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches("handoff-.*|ForkJoinPool-.*"))
        .mapToLong(
            thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
        .sum();
  }

  private static List<Thread> carriers() {
    return Thread.getAllStackTraces().keySet().stream().filter(Unchanged::isCarrier).toList();
  }

  private static boolean isCarrier(Thread thread) {
    // A thread that has ended since it was listed has no group.
    ThreadGroup group = thread.getThreadGroup();
    return group != null && group.getName().equals("CarrierThreads");
  }

  interface Work {
    void run(int own) throws Exception;
  }

  private static void all(int threads, Work work) throws Exception {
    List<Future<?>> started = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int own = i;
      started.add(
          start(
              () -> {
                work.run(own);
                return true;
              }));
    }
    for (Future<?> one : started) {
      one.get();
    }
  }

  private static <T> Future<T> start(Callable<T> body) {
    FutureTask<T> task = new FutureTask<>(body);
    Thread.startVirtualThread(task);
    return task;
  }

  private static Throwable failure(Future<?> task) throws InterruptedException {
    try {
      throw new AssertionError("it returned " + task.get());
    } catch (ExecutionException e) {
      return e.getCause();
    }
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new AssertionError();
    }
  }
}
