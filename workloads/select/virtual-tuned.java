//TIER tuned
//TWEAKS channel batch flags scheduler
//SOURCES ../../lib/harness/Harness.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import java.util.List;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Skip;
import lib.harness.Tasks;
import lib.harness.Traffic;
import lib.tuned.Channel;
import lib.tuned.LongChannel;
import lib.tuned.Select;

/**
 * The project's select over two channels, on virtual threads. It takes the channels in turn, where
 * Go's picks at random. With the tweak batch, it takes up to 256 from the one that is ready.
 */
class tuned {
  private static final int BATCH = 256;

  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads select --impls virtual-tuned");
    Harness.run(args, tuned::prepare);
  }

  static Pass prepare(Job job) {
    int batch = job.tweak("batch") ? BATCH : 1;
    if (!job.tweak("channel")) {
      throw new Skip("a BlockingQueue has no select: add the tweak channel");
    }
    int capacity = job.capacity(1024);
    Traffic traffic = new Traffic(job, job.size(1_000_000), 2, 2L * capacity);
    LongChannel left = new LongChannel(capacity);
    LongChannel right = new LongChannel(capacity);
    return () -> {
      Tasks tasks = new Tasks(Thread.ofVirtual().factory());
      tasks.count(() -> receive(left, right, new long[batch], traffic.receiver()));
      tasks.start(() -> send(left, traffic, traffic.shares().get(0)));
      tasks.start(() -> send(right, traffic, traffic.shares().get(1)));
      return tasks.join();
    };
  }

  private static void send(LongChannel channel, Traffic traffic, Share share)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      channel.send(traffic.word(i));
    }
    channel.close();
  }

  private static Answer receive(
      LongChannel left, LongChannel right, long[] batch, Traffic.Receiver receiver)
      throws InterruptedException {
    Select<long[]> select = new Select<>(List.of(left, right));
    long count = 0;
    long sum = 0;
    for (int taken = select.drain(batch); taken != Channel.CLOSED; taken = select.drain(batch)) {
      for (int i = 0; i < taken; i++) {
        count++;
        sum += receiver.readWord(batch[i]);
      }
    }
    return new Answer(count, sum);
  }
}
