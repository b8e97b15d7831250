//TIER tuned
//TWEAKS channel flags spacing scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.SplitMix;
import lib.harness.Task;
import lib.harness.Tasks;
import lib.tuned.LongChannel;
import lib.tuned.Spacing;

/**
 * virtual.java with the project's channel. No task takes a batch: what it held would add to the
 * lane's capacity.
 */
class tuned {
  /** What receive returns on a closed channel. These are never closed. */
  private static final long IF_CLOSED = -1;

  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads pipeline --impls virtual-tuned");
    Harness.run(args, tuned::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    if (job.tweak("spacing")) {
      job.once(Spacing::startCarriers);
    }
    if (!job.tweak("channel")) {
      return virtual.prepare(job, Thread.ofVirtual().factory());
    }
    List<Lane> lanes = lanesOf(job);
    return () -> {
      Tasks tasks = new Tasks(Thread.ofVirtual().factory());
      for (Lane lane : lanes) {
        tasks.count(lane::receive);
        lane.startUpstream(tasks::start);
      }
      return tasks.join();
    };
  }

  private static List<Lane> lanesOf(Job job) {
    long links = job.count("stages", 0) + 1L;
    int work = job.count("work", 0);
    int capacity = job.capacity(16);
    return Share.split(job.size(500_000), job.positive("lanes", 1)).stream()
        .map(
            share ->
                new Lane(
                    Stream.generate(() -> new LongChannel(capacity)).limit(links).toList(),
                    share,
                    work))
        .toList();
  }

  record Lane(List<LongChannel> links, Share share, int work) {
    /** From the last stage back to the sender, so that each task has somewhere to send. */
    void startUpstream(Consumer<Task> starter) {
      for (int stage = links.size() - 1; stage > 0; stage--) {
        LongChannel in = links.get(stage - 1);
        LongChannel out = links.get(stage);
        starter.accept(() -> relay(in, out));
      }
      starter.accept(() -> send(links.getFirst()));
    }

    private void send(LongChannel out) throws InterruptedException {
      for (long i = share.from(); i < share.to(); i++) {
        out.send(i);
      }
    }

    private void relay(LongChannel in, LongChannel out) throws InterruptedException {
      for (long i = share.from(); i < share.to(); i++) {
        out.send((SplitMix.mix(in.receive(IF_CLOSED), work) & Long.MAX_VALUE) + 1);
      }
    }

    Answer receive() throws InterruptedException {
      LongChannel in = links.getLast();
      long count = 0;
      long sum = 0;
      for (long i = share.from(); i < share.to(); i++) {
        sum += in.receive(IF_CLOSED);
        count++;
      }
      return new Answer(count, sum);
    }
  }
}
