//SOURCES ../../lib/harness/Harness.java

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import lib.harness.Answer;
import lib.harness.Counter;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Skip;
import lib.harness.Tasks;
import lib.harness.Traffic;

/** A script with the fault that the property {@code fault} names, for the checks to catch. */
class faulty {
  private static final String FAULT = System.getProperty("fault");
  private static final Object END = new Object();
  private static final AtomicLong PASSES = new AtomicLong();

  /** Past the largest buffer, so that a fault here leaves the capacity as it is. */
  private static final long VICTIM = 2000;

  public static void main(String[] args) {
    Harness.run(args, FAULT.equals("no-lock") ? faulty::noLock : faulty::channel);
  }

  private static Pass noLock(Job job) {
    List<Share> shares = Share.split(job.size(1), job.count("workers", 1));
    Counter counter = new Counter(job);
    return () -> {
      Tasks workers = new Tasks(Thread.ofPlatform().factory());
      for (Share share : shares) {
        workers.start(
            () -> {
              for (long i = share.from(); i < share.to(); i++) {
                counter.increment();
              }
            });
      }
      workers.join();
      return new Answer(job.size(1), job.size(1));
    };
  }

  private static Pass channel(Job job) {
    int capacity = job.capacity(1);
    if (job.count("receivers", 1) > 1) {
      throw new Skip("has one receiver");
    }
    Traffic traffic = new Traffic(job, job.size(1), job.count("senders", 1), capacity);
    BlockingQueue<Object> queue =
        new ArrayBlockingQueue<>(FAULT.equals("over-buffers") ? capacity + 1 : capacity);
    return () -> {
      Tasks receiver = new Tasks(Thread.ofPlatform().factory());
      receiver.count(() -> receive(queue, traffic.receiver()));
      Tasks senders = new Tasks(Thread.ofPlatform().factory());
      traffic.shares().forEach(share -> senders.start(() -> send(queue, traffic, share)));
      senders.join();
      queue.put(END);
      long drift = FAULT.equals("drifts") ? PASSES.getAndIncrement() : 0;
      return receiver.join().plus(new Answer(0, drift));
    };
  }

  private static void send(BlockingQueue<Object> queue, Traffic traffic, Share share)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      Object message = traffic.message(i);
      switch (i == VICTIM ? FAULT : "") {
        case "drops" -> {}
        case "duplicates" -> {
          queue.put(message);
          queue.put(message);
        }
        case "reorders" -> {
          queue.put(traffic.message(++i));
          queue.put(message);
        }
        case "throws" -> throw new IllegalStateException("the sender broke");
        case "exhausts-memory" -> hoard();
        case "exhausts-threads" -> Thread.ofPlatform().stackSize(1L << 60).start(() -> {});
        default -> queue.put(message);
      }
    }
  }

  private static void hoard() {
    List<byte[]> kept = new ArrayList<>();
    while (true) {
      kept.add(new byte[64 << 20]);
    }
  }

  private static Answer receive(BlockingQueue<Object> queue, Traffic.Receiver receiver)
      throws InterruptedException {
    Answer total = Answer.NONE;
    for (Object message = queue.take(); message != END; message = queue.take()) {
      total = total.plus(new Answer(1, receiver.read(message)));
    }
    return total;
  }
}
