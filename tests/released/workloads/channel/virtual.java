//TIER stock
//SOURCES ../../lib/harness/Harness.java

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Skip;
import lib.harness.Tasks;
import lib.harness.Traffic;

/**
 * Messages through a BlockingQueue between virtual threads. With no work per message, a second CPU
 * only adds contention, so read the cores used beside the rate.
 *
 * <p>{@code jbang workloads/channel/virtual.java --param capacity=1 --param senders=4}
 */
class virtual {
  /** A BlockingQueue cannot be closed, so each receiver is sent one of these. */
  private static final Object END = new Object();

  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    int capacity = job.capacity(1024);
    int receiverCount = job.count("receivers", 1);
    String kind = job.choice("queue", "array", "linked", "transfer");
    Traffic traffic = new Traffic(job, job.size(1_000_000), job.count("senders", 1), capacity);
    BlockingQueue<Object> queue = newQueue(kind, capacity);
    return () -> {
      Tasks receivers = new Tasks(threads);
      for (int i = 0; i < receiverCount; i++) {
        receivers.count(() -> receive(queue, traffic.receiver()));
      }
      Tasks senders = new Tasks(threads);
      for (Share share : traffic.shares()) {
        senders.start(() -> send(queue, traffic, share));
      }
      senders.join();
      for (int i = 0; i < receiverCount; i++) {
        queue.put(END);
      }
      return receivers.join();
    };
  }

  private static BlockingQueue<Object> newQueue(String kind, int capacity) {
    if (kind.equals("transfer")) {
      return newTransferQueue(capacity);
    }
    if (kind.equals("linked")) {
      if (capacity == 0) {
        throw new Skip("a LinkedBlockingQueue has no capacity 0");
      }
      return new LinkedBlockingQueue<>(capacity);
    }
    return switch (capacity) {
      case 0 -> new SynchronousQueue<>();
      case Job.UNBOUNDED -> new LinkedBlockingQueue<>();
      default -> new ArrayBlockingQueue<>(capacity);
    };
  }

  private static BlockingQueue<Object> newTransferQueue(int capacity) {
    return switch (capacity) {
      case 0 -> new Rendezvous();
      case Job.UNBOUNDED -> new LinkedTransferQueue<>();
      default -> throw new Skip("a LinkedTransferQueue has only the capacities 0 and unbounded");
    };
  }

  /** A LinkedTransferQueue whose senders wait until a receiver has their message. */
  @SuppressWarnings("serial")
  private static final class Rendezvous extends LinkedTransferQueue<Object> {
    @Override
    public void put(Object message) {
      try {
        transfer(message);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private static void send(BlockingQueue<Object> queue, Traffic traffic, Share share)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      queue.put(traffic.message(i));
    }
  }

  private static Answer receive(BlockingQueue<Object> queue, Traffic.Receiver receiver)
      throws InterruptedException {
    long count = 0;
    long sum = 0;
    for (Object message = queue.take(); message != END; message = queue.take()) {
      count++;
      sum += receiver.read(message);
    }
    return new Answer(count, sum);
  }
}
