//TIER tuned
//TWEAKS channel flags scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import java.util.List;
import java.util.concurrent.TimeoutException;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Tasks;
import lib.tuned.LongChannel;

/** virtual.java with the project's channel. The timers are still the JDK's. */
class tuned {
  /** What receive returns on a closed channel. These are never closed. */
  private static final long IF_CLOSED = -1;

  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads timeout --impls virtual-tuned");
    Harness.run(args, tuned::prepare);
  }

  static Pass prepare(Job job) {
    if (!job.tweak("channel")) {
      return virtual.prepare(job, Thread.ofVirtual().factory());
    }
    List<Share> shares = Share.split(job.size(100_000), job.positive("clients", 100));
    return () -> {
      Tasks tasks = new Tasks(Thread.ofVirtual().factory());
      for (Share share : shares) {
        LongChannel requests = new LongChannel(1);
        LongChannel replies = new LongChannel(1);
        tasks.start(() -> serve(requests, replies, share));
        tasks.count(() -> call(requests, replies, share));
      }
      return tasks.join();
    };
  }

  private static Answer call(LongChannel requests, LongChannel replies, Share share)
      throws InterruptedException {
    long count = 0;
    long sum = 0;
    for (long index = share.from(); index < share.to(); index++) {
      requests.send(index);
      sum += replyOrZero(replies, index);
      count++;
    }
    return new Answer(count, sum);
  }

  private static void serve(LongChannel requests, LongChannel replies, Share share)
      throws InterruptedException {
    for (long left = share.to() - share.from(); left > 0; left--) {
      long index = requests.receive(IF_CLOSED);
      if (!Calls.isIgnored(index)) {
        replies.send(index + 1);
      }
    }
  }

  private static long replyOrZero(LongChannel replies, long index) throws InterruptedException {
    try {
      return replies.receive(IF_CLOSED, Calls.timeoutOf(index));
    } catch (TimeoutException e) {
      return 0;
    }
  }
}
