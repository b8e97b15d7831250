//TIER tuned
//TWEAKS channel batch flags spacing scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Task;
import lib.harness.Tasks;
import lib.harness.Traffic;
import lib.tuned.Channel;
import lib.tuned.LongChannel;
import lib.tuned.ObjectChannel;
import lib.tuned.Spacing;

/**
 * virtual.java with the project's channel, and with receivers that take all that is ready, up to
 * 256. Senders still send one message at a time.
 */
class tuned {
  private static final int BATCH = 256;
  private static final ThreadFactory THREADS = Thread.ofVirtual().factory();

  /** No word is negative. */
  private static final long NO_MORE = -1;

  /** A BlockingQueue cannot be closed, so each receiver is sent one of these. */
  private static final Object END = new Object();

  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads channel --impls virtual-tuned");
    Harness.run(args, tuned::prepare);
  }

  /** A channel with the loops at its two ends, and how to tell the receivers that all is sent. */
  record Link(Sending sending, Receiving receiving, Task ending) {}

  interface Sending {
    void send(Share share) throws InterruptedException;
  }

  interface Receiving {
    Answer receive(Traffic.Receiver receiver) throws InterruptedException;
  }

  static Pass prepare(Job job) throws Exception {
    if (job.tweak("spacing")) {
      job.once(Spacing::startCarriers);
    }
    boolean batch = job.tweak("batch");
    boolean channel = job.tweak("channel");
    if (!batch && !channel) {
      return virtual.prepare(job, THREADS);
    }
    int capacity = job.capacity(1024);
    int receiverCount = job.count("receivers", 1);
    Traffic traffic = new Traffic(job, job.size(1_000_000), job.count("senders", 1), capacity);
    Link link =
        channel
            ? ownChannel(traffic, capacity, batch)
            : drainedQueue(traffic, capacity, receiverCount);
    return () -> {
      Tasks receivers = new Tasks(THREADS);
      for (int i = 0; i < receiverCount; i++) {
        receivers.count(() -> link.receiving().receive(traffic.receiver()));
      }
      Tasks senders = new Tasks(THREADS);
      for (Share share : traffic.shares()) {
        senders.start(() -> link.sending().send(share));
      }
      senders.join();
      link.ending().run();
      return receivers.join();
    };
  }

  private static Link ownChannel(Traffic traffic, int capacity, boolean batch) {
    if (traffic.carriesWords()) {
      LongChannel words = new LongChannel(capacity);
      return new Link(
          share -> send(words, traffic, share),
          receiver -> batch ? drain(words, receiver) : receive(words, receiver),
          words::close);
    }
    ObjectChannel<Object> objects = new ObjectChannel<>(capacity);
    return new Link(
        share -> sendObjects(objects::send, traffic, share),
        receiver -> drainObjects(objects, new Object[batch ? BATCH : 1], receiver),
        objects::close);
  }

  private static Link drainedQueue(Traffic traffic, int capacity, int receiverCount) {
    BlockingQueue<Object> queue =
        switch (capacity) {
          case 0 -> new SynchronousQueue<>();
          case Job.UNBOUNDED -> new LinkedBlockingQueue<>();
          default -> new ArrayBlockingQueue<>(capacity);
        };
    Task ending =
        () -> {
          for (int i = 0; i < receiverCount; i++) {
            queue.put(END);
          }
        };
    return new Link(
        share -> sendObjects(queue::put, traffic, share),
        receiver -> drainQueue(queue, receiver),
        ending);
  }

  private static void send(LongChannel channel, Traffic traffic, Share share)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      channel.send(traffic.word(i));
    }
  }

  private static Answer receive(LongChannel channel, Traffic.Receiver receiver)
      throws InterruptedException {
    long count = 0;
    long sum = 0;
    for (long word = channel.receive(NO_MORE); word != NO_MORE; word = channel.receive(NO_MORE)) {
      count++;
      sum += receiver.readWord(word);
    }
    return new Answer(count, sum);
  }

  private static Answer drain(LongChannel channel, Traffic.Receiver receiver)
      throws InterruptedException {
    long[] batch = new long[BATCH];
    long count = 0;
    long sum = 0;
    for (int taken = channel.drain(batch); taken != Channel.CLOSED; taken = channel.drain(batch)) {
      for (int i = 0; i < taken; i++) {
        count++;
        sum += receiver.readWord(batch[i]);
      }
    }
    return new Answer(count, sum);
  }

  private interface Outlet {
    void put(Object message) throws InterruptedException;
  }

  private static void sendObjects(Outlet outlet, Traffic traffic, Share share)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      outlet.put(traffic.message(i));
    }
  }

  private static Answer drainObjects(
      ObjectChannel<Object> channel, Object[] batch, Traffic.Receiver receiver)
      throws InterruptedException {
    long count = 0;
    long sum = 0;
    for (int taken = channel.drain(batch); taken != Channel.CLOSED; taken = channel.drain(batch)) {
      for (int i = 0; i < taken; i++) {
        count++;
        sum += receiver.read(batch[i]);
      }
    }
    return new Answer(count, sum);
  }

  private static Answer drainQueue(BlockingQueue<Object> queue, Traffic.Receiver receiver)
      throws InterruptedException {
    List<Object> batch = new ArrayList<>(BATCH);
    long count = 0;
    long sum = 0;
    boolean ended = false;
    while (!ended) {
      batch.add(queue.take());
      queue.drainTo(batch, BATCH - 1);
      for (Object message : batch) {
        if (message != END) {
          count++;
          sum += receiver.read(message);
        } else if (ended) {
          // This one was meant for another receiver.
          queue.put(END);
        } else {
          ended = true;
        }
      }
      batch.clear();
    }
    return new Answer(count, sum);
  }
}
