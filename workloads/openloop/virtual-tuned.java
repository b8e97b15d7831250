//TIER tuned
//TWEAKS channel flags scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Tasks;
import lib.tuned.LongChannel;

/** virtual.java with the project's channel, which hands each message straight to the receiver. */
class tuned {
  private static final int CAPACITY = 1024;

  /** No index is negative. */
  private static final long NO_MORE = -1;

  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads openloop --impls virtual-tuned");
    Harness.runOnce(args, tuned::prepare);
  }

  static Pass prepare(Job job) {
    if (!job.tweak("channel")) {
      return virtual.prepare(job, Thread.ofVirtual().factory());
    }
    Schedule schedule = new Schedule(job, job.size(20_000));
    LongChannel channel = new LongChannel(CAPACITY);
    return () -> {
      Tasks receiver = new Tasks(Thread.ofVirtual().factory());
      receiver.count(() -> receive(channel, schedule));
      Answer unsent = schedule.generate(channel::send);
      channel.close();
      return receiver.join().plus(unsent);
    };
  }

  private static Answer receive(LongChannel channel, Schedule schedule)
      throws InterruptedException {
    long count = 0;
    long sum = 0;
    for (long at = channel.receive(NO_MORE); at != NO_MORE; at = channel.receive(NO_MORE)) {
      sum += schedule.received(at);
      count++;
    }
    return new Answer(count, sum);
  }
}
